#include "examples/relay.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <stdexcept>

namespace crumple::test {
namespace {

sockaddr_in loopback(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr{htonl(INADDR_LOOPBACK)}};
}
sockaddr* general(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

} // namespace

Relay::Relay(std::uint16_t server_port) : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)), random_(server_port) {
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

void Relay::hold(std::uint16_t port, const std::string& bytes) {
    if (random_() % 5 == 0) {
        ++lost;
        return;
    }
    const int copies = random_() % 10 == 0 ? 2 : 1;
    repeated += copies - 1;
    for (int copy = 0; copy < copies; ++copy) {
        const auto due = Clock::now() + std::chrono::milliseconds(70 + random_() % 61);
        const auto added = held_.emplace(due, std::pair(port, bytes));
        overtaken += std::next(added) != held_.end() ? 1 : 0;
    }
}

void Relay::run(const std::stop_token& stop, std::uint16_t server_port) {
    std::uint16_t client_port = 0;
    while (!stop.stop_requested()) {
        if (pollfd waited{.fd = socket_, .events = POLLIN}; poll(&waited, 1, 1) > 0) {
            std::string bytes(2048, '\0');
            sockaddr_in from{};
            socklen_t size = sizeof from;
            bytes.resize(std::max<ssize_t>(recvfrom(socket_, bytes.data(), bytes.size(), 0, general(from), &size), 0));
            const bool is_from_server = ntohs(from.sin_port) == server_port;
            client_port = is_from_server ? client_port : ntohs(from.sin_port);
            hold(is_from_server ? client_port : server_port, bytes);
        }
        while (!held_.empty() && held_.begin()->first <= Clock::now()) {
            const auto [port, bytes] = held_.extract(held_.begin()).mapped();
            sockaddr_in to = loopback(port);
            sendto(socket_, bytes.data(), bytes.size(), 0, general(to), sizeof to);
        }
    }
}

} // namespace crumple::test
