#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <random>
#include <string>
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
    using Clock = std::chrono::steady_clock;

    /// Loses a datagram for that port, or queues it once or twice.
    void hold(std::uint16_t port, const std::string& bytes);
    void run(const std::stop_token& stop, std::uint16_t server_port);

    int socket_ = -1;
    std::uint16_t port_ = 0;
    std::mt19937 random_;
    std::multimap<Clock::time_point, std::pair<std::uint16_t, std::string>> held_;
    std::jthread thread_;
};

} // namespace crumple::test
