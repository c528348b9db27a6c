// A message is a version byte, a 32-bit sequence number, the payload, and a keyed BLAKE2b tag of 16 bytes. The tag also
// covers the sender and the receiver, so a message cannot be reflected to its sender.
#include "core/error.hpp"
#include "io/bytes.hpp"

#include <crumple/link.hpp>

#include <sodium.h>

#include <limits>

namespace crumple {
namespace {

constexpr std::uint8_t format_version = 1;
using Mac = std::array<unsigned char, crypto_verify_16_BYTES>;

const unsigned char* raw(const void* bytes) { return static_cast<const unsigned char*>(bytes); }

Status start_sodium() {
    return sodium_init() < 0 ? fail(ErrorCode::unsupported, "", "libsodium could not start") : Status();
}

Mac mac_of(const LinkKey& key, PeerId from, PeerId to, std::string_view message) {
    std::string covered;
    append_number(covered, from);
    append_number(covered, to);
    covered += message;
    Mac seal{};
    crypto_generichash(seal.data(), seal.size(), raw(covered.data()), covered.size(), raw(key.data()), key.size());
    return seal;
}

} // namespace

Result<LinkKey> random_link_key() {
    CRUMPLE_TRY(start_sodium());
    LinkKey key;
    randombytes_buf(key.data(), key.size());
    return key;
}

Result<Link> Link::create(PeerId self, PeerId other, const LinkKey& key) {
    CRUMPLE_TRY(start_sodium());
    if (self == other) {
        return fail(ErrorCode::range, "id", "both ends are peer {}, and each needs a number of its own", self);
    }
    if (key == LinkKey{}) {
        return fail(ErrorCode::range, "key", "is all zeros; make one with random_link_key");
    }
    return Link(self, other, key);
}

Result<std::vector<std::byte>> Link::seal(std::span<const std::byte> payload) {
    if (sent_ == std::numeric_limits<std::uint32_t>::max()) {
        return fail(ErrorCode::capacity, "", "this link has run out of numbers; connect again with a new key");
    }
    std::string message;
    append_number(message, format_version);
    append_number(message, ++sent_);
    message += as_chars(payload);
    const Mac seal = mac_of(key_, self_, other_, message);
    return to_bytes(message.append(seal.begin(), seal.end()));
}

Result<std::span<const std::byte>> Link::open(std::span<const std::byte> message) {
    if (message.size() < overhead) {
        return fail(ErrorCode::corrupt, "", "the message is truncated: it has {} bytes", message.size());
    }
    const std::string_view sealed = as_chars(message.first(message.size() - sizeof(Mac)));
    ByteReader reader(sealed);
    if (const auto version = reader.number<std::uint8_t>(); version != format_version) {
        return fail(ErrorCode::version, "", "the message has version {}, and this release reads {}", version,
                    format_version);
    }
    if (crypto_verify_16(mac_of(key_, other_, self_, sealed).data(), raw(message.last(sizeof(Mac)).data())) != 0) {
        return fail(ErrorCode::rejected, "", "the message is forged, cut short, or not from peer {} with this key",
                    other_);
    }
    const auto number = reader.number<std::uint32_t>();
    if (number > newest_) {
        seen_ <<= number - newest_;
        newest_ = number;
    }
    const std::uint32_t age = newest_ - number;
    if (age >= seen_.size() || seen_[age]) {
        return fail(ErrorCode::rejected, "", "message {} {}", number, age < seen_.size() ? "is a replay" : "is stale");
    }
    seen_[age] = true;
    return std::as_bytes(std::span(reader.rest()));
}

} // namespace crumple
