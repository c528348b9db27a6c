#include "udp.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include <iostream>
#include <map>
#include <thread>

namespace example {

using asio::ip::udp;
using Clock = std::chrono::steady_clock;

struct Udp::Socket {
    std::uint8_t self = 0;
    asio::io_context context;
    udp::socket socket{context};
    std::map<crumple::PeerId, udp::endpoint> addresses;
    udp::endpoint last_address;
    std::uint8_t last_sender = 0;
    Clock::time_point last_trusted = Clock::now();
};

Udp::Udp(const Options& options) : socket_(std::make_unique<Socket>()) {
    const udp::endpoint host(asio::ip::make_address(options.address), options.port);
    socket_->self = static_cast<std::uint8_t>(options.player);
    socket_->socket.open(host.protocol());
    socket_->socket.non_blocking(true);
    if (options.player == 0) {
        socket_->socket.bind(host);
        std::cout << "port " << socket_->socket.local_endpoint().port() << '\n' << std::flush;
    } else {
        socket_->socket.connect(host);
        socket_->addresses[0] = host;
    }
}

Udp::~Udp() = default;

std::optional<Datagram> Udp::receive() {
    std::vector<std::byte> bytes(2048);
    asio::error_code error;
    const std::array buffers{asio::buffer(&socket_->last_sender, 1), asio::buffer(bytes)};
    const std::size_t size = socket_->socket.receive_from(buffers, socket_->last_address, 0, error);
    if (error || size == 0) {
        return {};
    }
    bytes.resize(size - 1);
    return Datagram{socket_->last_sender, std::move(bytes)};
}

void Udp::trust_last() {
    socket_->addresses[socket_->last_sender] = socket_->last_address;
    socket_->last_trusted = Clock::now();
}

Clock::duration Udp::silence() const { return Clock::now() - socket_->last_trusted; }

void Udp::send(crumple::PeerId to, std::span<const std::byte> bytes) {
    if (const auto address = socket_->addresses.find(to); address != socket_->addresses.end()) {
        asio::error_code lost; // like any other datagram
        const std::array buffers{asio::const_buffer(&socket_->self, 1), asio::const_buffer(bytes.data(), bytes.size())};
        socket_->socket.send_to(buffers, address->second, 0, lost);
    }
}

void Metronome::wait() {
    next_ = std::max(next_ + period_, Clock::now());
    std::this_thread::sleep_until(next_);
}

} // namespace example
