// Messages between two peers that nobody else can forge, alter or repeat. They are not secret.
#pragma once

#include <crumple/error.hpp>
#include <crumple/export.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace crumple {

/// The game numbers its peers as it likes.
using PeerId = std::uint32_t;

/// Known to two peers alone, for one connection. Under a key that is used again, old messages are good again.
using LinkKey = std::array<std::byte, 32>;

/// A new key from the system's random source.
CRUMPLE_API Result<LinkKey> random_link_key();

/// One end of an authenticated connection.
class CRUMPLE_API Link {
public:
    /// The bytes that sealing adds.
    static constexpr std::size_t overhead = 21;

    /// Makes the end that belongs to `self`. The other end swaps the two ids, and has the same key.
    static Result<Link> create(PeerId self, PeerId other, const LinkKey& key);

    /// Adds a sequence number and a signature. Fails after 2³² messages, which is two years at 60 a second.
    Result<std::vector<std::byte>> seal(std::span<const std::byte> payload);
    /// Gives the payload inside `message`. Messages may come in any order, but each only once, and not after 1,024
    /// later ones.
    Result<std::span<const std::byte>> open(std::span<const std::byte> message);

private:
    Link(PeerId self, PeerId other, const LinkKey& key) : self_(self), other_(other), key_(key) {}

    PeerId self_, other_;
    LinkKey key_;
    std::uint32_t sent_ = 0, newest_ = 0;
    std::bitset<1024> seen_; ///< Counting back from the newest.
};

} // namespace crumple
