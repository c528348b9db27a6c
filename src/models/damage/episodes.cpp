#include "models/damage/episodes.hpp"

#include <utility>

namespace crumple::damage {
namespace {

/// s. Contact that lasts longer than a real crash counts as steady pushing.
constexpr float longest_episode = 0.12f;
/// The cosine of 45°. Pushes that differ by more come from different sides.
constexpr float same_side = 0.707f;
/// A body that meets a wall, and rebounds with no loss, changes its speed by twice that of its approach.
constexpr float full_rebound = 2;
/// A press does not gain speed by this factor in one step.
constexpr float sudden_rise = 2;

} // namespace

LocalHit Episode::to_hit(float mass) const {
    // A contact point lies between the two bodies, and so is inside this one when they penetrate deeply.
    const Vec3 point = clamp(point_sum / impulse, patch.min, patch.max);
    const float net = length(direction_sum);
    return {net, net / mass, point, normalized(direction_sum), patch, rubbing};
}

Episode* Episodes::episode_for(const ContactSample& sample) {
    const auto of_body = std::ranges::equal_range(open_, sample.body, {}, &Episode::body);
    const auto found = std::ranges::find_if(of_body, [&](const Episode& open) {
        return dot(normalized(open.direction_sum), sample.direction) > same_side;
    });
    if (found == of_body.end()) {
        return sample.impulse > 0 ? &*open_.insert(found, {sample.body}) : nullptr;
    }
    if (found->is_steady != 0 && sample.impulse > 0 && sample.momentum > sudden_rise * found->momentum) {
        *found = {sample.body};
    }
    return &*found;
}

void Episodes::add(const ContactSample& sample) {
    Episode* const found = episode_for(sample);
    if (found == nullptr) {
        return;
    }
    Episode& episode = *found;
    episode.is_closing |= sample.closing ? 1U : 0U;
    episode.step_momentum = std::max(episode.step_momentum, sample.momentum);
    episode.step_gain = sample.momentum_gain;
    if (episode.is_steady != 0 || sample.impulse <= 0) {
        return;
    }
    const float explained =
        std::max(full_rebound * std::max(episode.momentum, episode.step_momentum), episode.gain + episode.step_gain);
    const float impulse = std::clamp(explained - episode.impulse, 0.0f, sample.impulse);
    episode.impulse += impulse;
    episode.point_sum += sample.point * impulse;
    episode.direction_sum += sample.direction * impulse;
    episode.patch = merged(episode.patch, sample.patch);

    Entity& place = *std::find_if(episode.others.begin(), episode.others.end() - 1,
                                  [&](Entity other) { return !other || other == sample.other; });
    place = sample.other;
    const float work = episode.rubbing.work + sample.rubbing.work;
    if (impulse > episode.peak_impulse) {
        episode.rubbing = sample.rubbing;
        std::swap(place, episode.others[0]);
        episode.peak_impulse = impulse;
        episode.duration = 0;
    }
    episode.rubbing.work = work;
}

void Episodes::finish(float dt, std::vector<Episode>& finished) {
    finished.clear();
    std::size_t kept = 0;
    for (Episode episode : open_) {
        episode.duration += dt;
        episode.gain += std::exchange(episode.step_gain, 0);
        const float latest = std::exchange(episode.step_momentum, 0);
        episode.momentum = std::max(episode.momentum, latest);
        const bool goes_on = std::exchange(episode.is_closing, 0) != 0;
        if (episode.is_steady == 0 && (!goes_on || episode.duration >= longest_episode)) {
            finished.push_back(episode);
            episode.is_steady = 1;
        }
        if (goes_on) {
            episode.momentum = episode.is_steady != 0 ? latest : episode.momentum;
            open_[kept++] = episode;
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

Type Rubbing::table() {
    using T = Rubbing;
    return record<T>("", row<&T::speed>("speed"), row<&T::work>("work"), row<&T::tag>("tag"),
                     row<&T::other_surface>("other_surface"));
}

Type Episode::table() {
    using T = Episode;
    return record<T>("", row<&T::body>("body"), row<&T::others>("others"), row<&T::peak_impulse>("hardest"),
                     row<&T::impulse>("impulse"), row<&T::duration>("duration"), row<&T::point_sum>("point_sum"),
                     row<&T::direction_sum>("direction_sum"), row<&T::patch>("patch"), row<&T::is_closing>("goes_on"),
                     row<&T::momentum>("momentum"), row<&T::step_momentum>("step_momentum"), row<&T::gain>("gain"),
                     row<&T::step_gain>("step_gain"), row<&T::is_steady>("steady"), row<&T::rubbing>("rubbing"));
}

} // namespace crumple::damage
