#!/usr/bin/env python3
"""Writes the formats that no compiler here does, around real code objects.

write_sample.py ccob VERSION zlib|zstd PLAIN OUT      a compressed bundle
write_sample.py kpack OUT ARCH KEY...                 an archive with these entries
write_sample.py kpack_code OUT SCHEME ARCH CODE       one with real code; SCHEME is none or zstd-per-kernel
write_sample.py kpack_reference OUT NAME SEARCH_PATH  the section that points at archives
write_sample.py split LIBRARY NAME SEARCH_PATH        turns the library's wrappers to kpack archives
write_sample.py zip deflate|store|zip64 OUT FILE...   a wheel
write_sample.py offload 2|3 plain|zstd OUT ARCH CODE  an offload binary, as clang 23 and 24 write it
write_sample.py aks2 OUT CODE_OBJECT...               a pack of AOTriton's
write_sample.py index OUT PART...                     an index of Tensile's that names these parts
write_sample.py oci FOLDER LAYER...                   an OCI layout, whose index also names a platform that it lacks
write_sample.py rpm6 OUT FILE...                      a package of format 6, not compressed
write_sample.py headless FILE                         drops the table of sections
"""
import hashlib
import json
import lzma
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path


def message_pack(value: object) -> bytes:
    if isinstance(value, int):
        return b"\xce" + struct.pack(">I", value)
    if isinstance(value, str):
        text = value.encode()
        return bytes([0xa0 + len(text)] if len(text) < 32 else [0xd9, len(text)]) + text
    if isinstance(value, list):
        return b"\xdc" + struct.pack(">H", len(value)) + b"".join(map(message_pack, value))
    assert isinstance(value, dict)
    pairs = (message_pack(key) + message_pack(item) for key, item in value.items())
    return b"\xde" + struct.pack(">H", len(value)) + b"".join(pairs)


def ccob(version: str, method: str, plain_path: str, out: str) -> None:
    plain = Path(plain_path).read_bytes()
    data = zlib.compress(plain) if method == "zlib" else subprocess.check_output(["zstd", "-q"], input=plain)
    sizes = {
        "1": struct.pack("<I", len(plain)),
        "2": struct.pack("<II", 24 + len(data), len(plain)),
        "3": struct.pack("<QQ", 32 + len(data), len(plain)),
    }[version]
    header = b"CCOB" + struct.pack("<HH", int(version), method == "zstd") + sizes + hashlib.md5(plain).digest()[:8]
    Path(out).write_bytes(header + data)


def kpack(out: str, arch: str, *keys: str) -> None:
    blob = b"\x7fELF"
    toc = {key: {arch: {"type": "hsaco", "ordinal": n, "original_size": len(blob)}} for n, key in enumerate(keys)}
    write_kpack(out, blob * len(keys), {"gfx_arches": [arch], "compression_scheme": "none", "toc": toc})


def kpack_code(out: str, scheme: str, arch: str, code_object: str) -> None:
    code = Path(code_object).read_bytes()
    frame = subprocess.check_output(["zstd", "-q"], input=code)
    blobs = code if scheme == "none" else struct.pack("<II", 1, len(frame)) + frame
    write_kpack(out, blobs, {
        "gfx_arches": [arch], "compression_scheme": scheme, "blobs": [{"offset": 64, "size": len(blobs)}],
        "zstd_offset": 64, "zstd_size": len(blobs), "toc": {"k#0": {arch: {"ordinal": 0, "original_size": len(code)}}},
    })


def write_kpack(out: str, blobs: bytes, fields: object) -> None:
    table = message_pack(fields)
    Path(out).write_bytes((b"KPAK" + struct.pack("<IQ", 1, 64 + len(blobs))).ljust(64, b"\0") + blobs + table)


def kpack_reference(out: str, name: str, search_path: str) -> None:
    Path(out).write_bytes(message_pack({"kernel_name": name, "kpack_search_paths": [search_path]}))


def split(library: str, name: str, search_path: str) -> None:
    kpack_reference("reference", name, search_path)
    subprocess.check_call(["objcopy", "--dump-section=.hip_fatbin=fatbin", "--dump-section=.hipFatBinSegment=wrappers",
                           library])
    Path("fatbin").write_bytes(bytes(Path("fatbin").stat().st_size))
    count = Path("wrappers").stat().st_size // 24
    Path("wrappers").write_bytes(b"".join(b"HIPK" + struct.pack("<IQQ", 1, 0, index) for index in range(count)))
    subprocess.check_call(["objcopy", "--update-section=.hip_fatbin=fatbin", "--add-section=.rocm_kpack_ref=reference",
                           "--update-section=.hipFatBinSegment=wrappers", library])


def wheel(kind: str, out: str, *files: str) -> None:
    if kind == "zip64":
        setattr(zipfile, "ZIP64_LIMIT", 16)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_STORED if kind == "store" else zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file)


def offload(version: str, packing: str, out: str, arch: str, code_object: str) -> None:
    start = 32 if version == "2" else 40
    rows, texts, texts_offset = b"", b"", start + 40 + 2 * 24
    for key, value in (("triple", "amdgpu-amd-amdhsa"), ("arch", arch)):
        at = texts_offset + len(texts)
        rows += struct.pack("<3Q", at, at + len(key) + 1, len(value))
        texts += f"{key}\0{value}\0".encode()
    image = Path(code_object).read_bytes()
    plain = struct.pack("<HHI4Q", 1, 4, 0, start + 40, 2, texts_offset + len(texts), len(image)) + rows + texts + image
    body = plain if packing == "plain" else subprocess.check_output(["zstd", "-q"], input=plain)
    sizes = struct.pack("<I4Q", int(version), start + len(body), start, 1, 0 if body is plain else start + len(plain))
    Path(out).write_bytes((b"\x10\xff\x10\xad" + sizes)[:start] + body)


def aks2(out: str, *code_objects: str) -> None:
    directory = code = b""
    for path in code_objects:
        image, name = Path(path).read_bytes(), path.encode() + b"\0"
        directory += struct.pack("<5I", 0, 64, len(code), len(image), len(name)) + name
        code += image
    header = b"AKS2" + struct.pack("<3I", len(directory + code), len(code_objects), len(directory))
    Path(out).write_bytes(header + lzma.compress(directory + code))


def index(out: str, *parts: str) -> None:
    rows = [{"library": {"type": "Placeholder", "value": part}} for part in parts]
    Path(out).write_bytes(message_pack({"library": {"type": "Problem", "rows": rows}}))


def oci(folder: str, *layers: str) -> None:
    blobs = Path(folder, "blobs", "sha256")
    blobs.mkdir(parents=True)

    def blob(content: object) -> dict[str, object]:
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        digest = hashlib.sha256(data).hexdigest()
        (blobs / digest).write_bytes(data)
        return {"digest": "sha256:" + digest, "size": len(data)}

    def built_for(architecture: str, system: str, manifest: dict[str, object]) -> dict[str, object]:
        return {**manifest, "platform": {"architecture": architecture, "os": system}}

    image = blob({"config": blob({}), "layers": [blob(Path(layer).read_bytes()) for layer in layers]})
    attestation = blob({"layers": [blob({"predicate": {}})]})
    listing = blob({"manifests": [built_for("arm64", "linux", {"digest": "sha256:" + "0" * 64}),
                                  built_for("amd64", "linux", image), built_for("unknown", "unknown", attestation)]})
    Path(folder, "index.json").write_text(json.dumps({"schemaVersion": 2, "manifests": [listing]}))
    Path(folder, "oci-layout").write_text(json.dumps({"imageLayoutVersion": "1.0.0"}))


def rpm6(out: str, *files: str) -> None:
    contents = [Path(file).read_bytes() for file in files]
    count = len(files)
    columns = {
        1030: struct.pack(">H", 0o100644) * count, 1036: bytes(count), 1037: bytes(4 * count), 1095: bytes(4 * count),
        1096: struct.pack(f">{count}I", *range(count)), 1116: bytes(4 * count), 1118: b"/\0" * count,
        1117: "".join(file + "\0" for file in files).encode(), 5008: struct.pack(f">{count}Q", *map(len, contents)),
    }
    rows = data = b""
    for tag, values in columns.items():
        rows += struct.pack(">4I", tag, 0, len(data), count)
        data += values
    headers = struct.pack(">8I", 0x8eade801, 0, 0, 0, 0x8eade801, 0, len(columns), len(data)) + rows + data
    payload = b"".join(b"07070X%08x\0\0" % n + content + bytes(-len(content) % 4) for n, content in enumerate(contents))
    trailer = b"070701" + b"0" * 88 + b"0000000b00000000TRAILER!!!" + bytes(4)
    Path(out).write_bytes(b"\xed\xab\xee\xdb\4".ljust(96, b"\0") + headers + payload + trailer)


def headless(path: str) -> None:
    data = bytearray(Path(path).read_bytes())
    data[40:48] = bytes(8)
    data[60:64] = bytes(4)
    Path(path).write_bytes(data)


if __name__ == "__main__":
    globals()[{"zip": "wheel"}.get(sys.argv[1], sys.argv[1])](*sys.argv[2:])
