#include "damage/episodes.hpp"

namespace crumple::damage {
namespace {

/// s. What lasts longer than a real crash is pushing.
constexpr float longest_episode = 0.12f;
/// The cosine of 45°. Pushes that differ by more come from different sides.
constexpr float same_side = 0.707f;

} // namespace

Strike Episode::strike(float mass) const {
    // The contact's point lies between the two bodies, and so is deep inside this one when they have sunk together.
    const Vec3 point = clamp(point_sum / impulse, patch.min, patch.max);
    const float net = length(direction_sum);
    return {net, net / mass, point, normalized(direction_sum), patch};
}

Episode& Episodes::episode_for(const Push& push) {
    const auto bodys = std::ranges::equal_range(open_, push.body, {}, &Episode::body);
    const auto found = std::ranges::find_if(
        bodys, [&](const Episode& open) { return dot(normalized(open.direction_sum), push.direction) > same_side; });
    return found != bodys.end() ? *found : *open_.insert(found, {push.body});
}

void Episodes::add(const Push& push) {
    if (push.impulse <= 0) {
        return;
    }
    Episode& episode = episode_for(push);
    episode.impulse += push.impulse;
    episode.point_sum += push.point * push.impulse;
    episode.direction_sum += push.direction * push.impulse;
    episode.patch = merged(episode.patch, push.patch);
    episode.goes_on |= push.closing ? 1U : 0U;

    Entity& place = *std::find_if(episode.others.begin(), episode.others.end() - 1,
                                  [&](Entity other) { return !other || other == push.other; });
    place = push.other;
    if (push.impulse > episode.hardest) {
        std::swap(place, episode.others[0]);
        episode.hardest = push.impulse;
        episode.duration = 0;
    }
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

void Episodes::reopen(const Episode& episode) {
    open_.insert(std::ranges::upper_bound(open_, episode.body, {}, &Episode::body), episode);
}

void Episodes::forget(std::uint32_t body) {
    std::erase_if(open_, [&](const Episode& episode) { return episode.body == body; });
}

Type Episode::table() {
    using T = Episode;
    return record<T>("", row<&T::body>("body"), row<&T::others>("others"), row<&T::hardest>("hardest"),
                     row<&T::impulse>("impulse"), row<&T::duration>("duration"), row<&T::point_sum>("point_sum"),
                     row<&T::direction_sum>("direction_sum"), row<&T::patch>("patch"), row<&T::goes_on>("goes_on"));
}

} // namespace crumple::damage
