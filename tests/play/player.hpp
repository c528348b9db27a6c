#pragma once

#include "play/game.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace crumple::test {

/// A game, and someone who plays it at one picture for each step.
struct Player {
    std::unique_ptr<play::Game> game;
    std::vector<play::Notice> notices; ///< All since the start.

    explicit Player(const play::Options& options = {}) : game(must(play::Game::open(options, {.threads = 1}))) {}

    play::Game* operator->() const { return game.get(); }

    void hold(const play::Controls& controls, float seconds) const {
        for (long i = std::lround(60 * seconds); i > 0; --i) {
            game->advance(1.0 / 60 + 1e-9, controls);
        }
    }

    /// The text of the last notice of a kind.
    std::optional<std::string> told(std::string_view event) {
        std::ranges::move(game->take_notices(), std::back_inserter(notices));
        const auto last = std::ranges::find(notices.rbegin(), notices.rend(), event, &play::Notice::event);
        return last != notices.rend() ? std::optional(last->text) : std::nullopt;
    }

    /// At full throttle, until it has hit something, and a little longer.
    void crash() {
        for (int tenth = 0; tenth < 150 && !told("crashed"); ++tenth) {
            hold({.forward = 1}, 0.1f);
        }
        hold({}, 1);
    }

    Vec3 position() const { return game->readings().state.position; }
    float health() const { return game->readings().damage->body; }
};

/// A scene of samples/.
inline play::Options sample(std::string_view name) {
    return {.file = source_path("samples/" + std::string(name) + ".scene.json").string()};
}

} // namespace crumple::test
