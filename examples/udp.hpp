// The examples' transport: datagrams between player 0 and each of the others.
#pragma once

#include "options.hpp"

#include <chrono>
#include <memory>
#include <optional>

namespace example {

struct Datagram {
    crumple::PeerId from = 0; ///< So it claims, in its first byte.
    std::vector<std::byte> bytes;
};

class Udp {
public:
    /// Player 0 prints the port that it listens on.
    explicit Udp(const Options& options);
    ~Udp();

    /// It never waits.
    std::optional<Datagram> receive();
    /// The last datagram has proved who it is from, so answers go to where it came from.
    void trust_last();
    /// Since the last one that was trusted, or since the start.
    std::chrono::steady_clock::duration silence() const;

    /// Dropped while that player's address is not known.
    void send(crumple::PeerId to, std::span<const std::byte> bytes);

private:
    struct Socket;
    std::unique_ptr<Socket> socket_;
};

/// Keeps a loop to a rate.
class Metronome {
public:
    explicit Metronome(double rate) : period_(static_cast<std::int64_t>(1e9 / rate)) {}
    void wait();

private:
    std::chrono::nanoseconds period_;
    std::chrono::steady_clock::time_point next_;
};

} // namespace example
