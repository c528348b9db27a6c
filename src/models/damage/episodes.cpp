#include "models/damage/episodes.hpp"

namespace crumple::damage {
namespace {

/// s. Contact that lasts longer than a real crash counts as steady pushing.
constexpr float longest_episode = 0.12f;
/// The cosine of 45°. Pushes that differ by more come from different sides.
constexpr float same_side = 0.707f;

} // namespace

LocalHit Episode::to_hit(float mass) const {
    // A contact point lies between the two bodies, and so is inside this one when they penetrate deeply.
    const Vec3 point = clamp(point_sum / impulse, patch.min, patch.max);
    const float net = length(direction_sum);
    return {net, net / mass, point, normalized(direction_sum), patch};
}

Episode& Episodes::episode_for(const ContactSample& sample) {
    const auto of_body = std::ranges::equal_range(open_, sample.body, {}, &Episode::body);
    const auto found = std::ranges::find_if(of_body, [&](const Episode& open) {
        return dot(normalized(open.direction_sum), sample.direction) > same_side;
    });
    return found != of_body.end() ? *found : *open_.insert(found, {sample.body});
}

void Episodes::add(const ContactSample& sample) {
    if (sample.impulse <= 0) {
        return;
    }
    Episode& episode = episode_for(sample);
    episode.impulse += sample.impulse;
    episode.point_sum += sample.point * sample.impulse;
    episode.direction_sum += sample.direction * sample.impulse;
    episode.patch = merged(episode.patch, sample.patch);
    episode.is_closing |= sample.closing ? 1U : 0U;

    Entity& place = *std::find_if(episode.others.begin(), episode.others.end() - 1,
                                  [&](Entity other) { return !other || other == sample.other; });
    place = sample.other;
    if (sample.impulse > episode.peak_impulse) {
        std::swap(place, episode.others[0]);
        episode.peak_impulse = sample.impulse;
        episode.duration = 0;
    }
}

void Episodes::finish(float dt, std::vector<Episode>& finished) {
    finished.clear();
    std::size_t kept = 0;
    for (Episode episode : open_) {
        episode.duration += dt;
        if (episode.is_closing != 0 && episode.duration < longest_episode) {
            episode.is_closing = 0;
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
    return record<T>("", row<&T::body>("body"), row<&T::others>("others"), row<&T::peak_impulse>("hardest"),
                     row<&T::impulse>("impulse"), row<&T::duration>("duration"), row<&T::point_sum>("point_sum"),
                     row<&T::direction_sum>("direction_sum"), row<&T::patch>("patch"), row<&T::is_closing>("goes_on"));
}

} // namespace crumple::damage
