#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace crumple::test {

/// A bad network on loopback, between one client and a server. Each way, it loses a fifth of the datagrams, repeats a
/// tenth, and holds each for 100 ms give or take 30, which reorders them.
class Relay {
public:
    explicit Relay(std::uint16_t server_port);
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    std::uint16_t port() const { return port_; }

    std::atomic<int> lost = 0, repeated = 0, overtaken = 0;

private:
    void run(const std::stop_token& stop, std::uint16_t server_port);

    int socket_ = -1;
    std::uint16_t port_ = 0;
    std::jthread thread_;
};

} // namespace crumple::test
