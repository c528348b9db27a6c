#include "damage/episodes.hpp"

namespace crumple::damage {
namespace {

/// s. What lasts longer than a real crash is pushing.
constexpr float longest_episode = 0.12f;

} // namespace

Strike Episode::strike(float mass) const {
    return {impulse, impulse / mass, point_sum / impulse, normalized(direction_sum), patch};
}

void Episodes::add(std::uint32_t body, std::uint32_t other, float impulse, Vec3 point, Vec3 direction,
                   const Bounds& patch, bool closing) {
    const auto pair_of = [](const Episode& episode) { return std::pair(episode.body, episode.other); };
    auto episode = std::ranges::lower_bound(open_, std::pair(body, other), {}, pair_of);
    if (episode == open_.end() || pair_of(*episode) != std::pair(body, other)) {
        episode = open_.insert(episode, {body, other});
    }
    episode->impulse += impulse;
    episode->point_sum += point * impulse;
    episode->direction_sum += direction * impulse;
    episode->patch = merged(episode->patch, merged(patch, point));
    episode->goes_on |= closing ? 1U : 0U;
}

void Episodes::finish(float dt, std::vector<Episode>& finished) {
    finished.clear();
    std::size_t kept = 0;
    for (Episode episode : open_) {
        episode.duration += dt;
        if (episode.goes_on != 0 && episode.duration < longest_episode) {
            episode.goes_on = 0;
            open_[kept++] = episode;
        } else {
            finished.push_back(episode);
        }
    }
    open_.resize(kept);
}

void Episodes::forget(std::uint32_t body) {
    std::erase_if(open_, [&](const Episode& episode) { return episode.body == body; });
}

} // namespace crumple::damage
