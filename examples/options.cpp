#include "options.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace example {
namespace {

constexpr std::size_t shortest_secret = 16;
constexpr std::size_t longest_secret = 29;

} // namespace

crumple::LinkKey Options::key(crumple::PeerId guest, std::uint8_t use) const {
    crumple::LinkKey key{std::byte{1}, static_cast<std::byte>(guest), std::byte{use}};
    std::ranges::copy(std::as_bytes(std::span(secret)), key.end() - longest_secret);
    return key;
}

int run(int count, char** arguments, const std::string& about, Options defaults, void (*play)(const Options&)) {
    Options options = std::move(defaults);
    try {
        CLI::App app(about);
        app.option_defaults()->always_capture_default();
        app.add_option("--player", options.player, "0 waits for the others, which count from 1")
            ->check(CLI::Range(0, 255));
        app.add_option("--players", options.players, "How many there are, with player 0")->check(CLI::Range(2, 256));
        app.add_option("--address", options.address, "Where player 0 listens");
        app.add_option("--port", options.port, "Its port. With 0, it picks a free one");
        app.add_option("--secret", options.secret, "16 to 29 characters that all players share. Needed off loopback");
        app.add_option("--seconds", options.seconds, "Of simulated time")->check(CLI::Range(1, 86'400));
        app.add_option("--speed", options.speed, "As a multiple of real time")->check(CLI::Range(0.1, 100.0));
        try {
            app.parse(count, arguments);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        const bool is_local = options.address.starts_with("127.") || options.address == "::1";
        const std::size_t size = options.secret.size();
        if ((size < shortest_secret || size > longest_secret) && (size > 0 || !is_local)) {
            std::cerr << "--secret: needs 16 to 29 characters, and can be left out only on loopback\n";
            return 2;
        }
        if (options.player >= options.players) {
            std::cerr << "--player: must be less than --players\n";
            return 2;
        }
        play(options);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

} // namespace example
