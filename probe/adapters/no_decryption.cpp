// libarchive's zip reader refers to its tables of ciphers, and through them to OpenSSL or Nettle. It calls them only
// with a passphrase, and we never give it one. These empty tables keep both libraries out of a static link.
extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the names are libarchive's
extern const void* const __archive_cryptor[16] = {};
extern const void* const __archive_hmac[16] = {};
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
}
