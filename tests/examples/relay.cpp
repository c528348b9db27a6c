#include "examples/relay.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <map>
#include <random>
#include <stdexcept>
#include <string>

namespace crumple::test {
namespace {

using Clock = std::chrono::steady_clock;

sockaddr_in loopback(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr{htonl(INADDR_LOOPBACK)}};
}
sockaddr* general(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

} // namespace

Relay::Relay(std::uint16_t server_port) : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    if (bind(socket_, general(address), size) != 0 || getsockname(socket_, general(address), &size) != 0) {
        throw std::runtime_error("cannot open a socket on loopback");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::jthread([=, this](const std::stop_token& stop) { run(stop, server_port); });
}

Relay::~Relay() {
    thread_ = {};
    close(socket_);
}

void Relay::run(const std::stop_token& stop, std::uint16_t server_port) {
    std::mt19937 random(server_port);
    std::multimap<Clock::time_point, std::pair<std::uint16_t, std::string>> held;
    std::uint16_t client_port = 0;
    while (!stop.stop_requested()) {
        if (pollfd waited{.fd = socket_, .events = POLLIN}; poll(&waited, 1, 1) > 0) {
            std::string bytes(2048, '\0');
            sockaddr_in from{};
            socklen_t size = sizeof from;
            bytes.resize(std::max<ssize_t>(recvfrom(socket_, bytes.data(), bytes.size(), 0, general(from), &size), 0));
            const bool is_from_server = ntohs(from.sin_port) == server_port;
            client_port = is_from_server ? client_port : ntohs(from.sin_port);
            const bool is_lost = random() % 5 == 0;
            const bool is_repeated = !is_lost && random() % 10 == 0;
            lost += is_lost ? 1 : 0;
            repeated += is_repeated ? 1 : 0;
            for (int copies = is_repeated ? 2 : 1; !is_lost && copies > 0; --copies) {
                const auto added = held.emplace(Clock::now() + std::chrono::milliseconds(70 + random() % 61),
                                                std::pair(is_from_server ? client_port : server_port, bytes));
                overtaken += std::next(added) != held.end() ? 1 : 0;
            }
        }
        while (!held.empty() && held.begin()->first <= Clock::now()) {
            const auto [port, bytes] = held.extract(held.begin()).mapped();
            sockaddr_in to = loopback(port);
            sendto(socket_, bytes.data(), bytes.size(), 0, general(to), sizeof to);
        }
    }
}

} // namespace crumple::test
