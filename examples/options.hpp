// What both examples take from the command line, and how they end.
#pragma once

#include <crumple/link.hpp>

#include <stdexcept>
#include <string>

namespace example {

struct Options {
    crumple::PeerId player = 0; ///< Player 0 waits for the others.
    std::uint32_t players = 2;
    std::string address = "127.0.0.1"; ///< Player 0's, as is the port.
    std::uint16_t port = 47'800;
    std::string secret;
    std::uint32_t seconds = 0;
    double speed = 1;

    /// One for each player and use. A real game gets a fresh one for each connection from its lobby.
    crumple::LinkKey key(crumple::PeerId guest, std::uint8_t use = 0) const;
};

/// Reads the command line and calls `play`. Gives the exit status.
int run(int count, char** arguments, const std::string& about, Options defaults, void (*play)(const Options&));

/// An example gives up at the first refusal.
template <class T> auto must(crumple::Result<T>&& result) {
    if (!result) {
        throw std::runtime_error(to_string(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

} // namespace example
