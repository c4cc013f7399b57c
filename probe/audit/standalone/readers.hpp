// The readers that need libraries: zlib, zstd, minizip and nlohmann/json.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

Readers linked_readers();

void read_zip(const Span& zip, const MemberVisitor& visit, const MemberFailure& fail);
KpackArchive read_kpack_archive(const Span& file);
KpackReference read_kpack_reference(const Span& section);

}  // namespace rocmprobe
