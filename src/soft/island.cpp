#include "soft/island.hpp"

#include <bit>

namespace crumple::soft {
namespace {

// In grains.
constexpr float travel_between_searches = 0.25f;
constexpr float search_margin = 0.08f; ///< For points that speed up after a search.
constexpr float deepest_touch = 0.4f;

float closing_bound(const Party& a, const Party& b) {
    return length(a.mean_velocity - b.mean_velocity) + a.scatter + b.scatter;
}

} // namespace

Party& Island::surveyed(std::uint32_t party) {
    std::optional<std::uint32_t>& last = surveyed_at_[party];
    if (!last || (*last != now_ && parties[party].rigid.kind != BodyKind::fixed)) {
        last = now_;
        parties[party].survey();
    }
    return parties[party];
}

std::uint32_t Island::substeps_at(float speed) const {
    const float lasting = travel_between_searches * grain_ / std::max(speed * h_, 1e-9f);
    const auto wanted = static_cast<std::uint32_t>(std::clamp(lasting, 1.0f, static_cast<float>(longest_wait_)));
    if (now_ + wanted >= substeps_) {
        return substeps_ - now_;
    }
    // Searches fall on multiples of a power of two, so that the links of one party share its surveys.
    const std::uint32_t stride = std::bit_floor(wanted);
    return stride - now_ % stride;
}

void Island::meet(Link& link, Party& owner, std::span<const Point> points, Party& other, const Outlook& outlook) {
    for (const Touch& touch : finder_.find(points, other.faces, outlook)) {
        link.contacts.add(owner, points[touch.point], other, touch);
    }
}

void Island::search(Link& link) {
    link.contacts.close(link.exchanges);
    Party& a = surveyed(link.a);
    Party& b = surveyed(link.b);
    link.next_search = now_ + substeps_at(closing_bound(a, b));
    const float time = h_ * static_cast<float>(link.next_search - now_);
    const float ahead = closing_bound(a, b) * time + search_margin * grain_;
    const Outlook outlook{time, ahead, search_margin * grain_, std::max(ahead, deepest_touch * grain_)};
    if (!overlap(grown(a.bounds, ahead), b.bounds)) {
        return;
    }
    a.detail(grown(b.bounds, outlook.deep));
    b.detail(grown(a.bounds, outlook.deep));
    if (a.body == nullptr) {
        meet(link, a, a.corners, b, outlook);
    } else if (b.body == nullptr) {
        meet(link, b, b.points, a, outlook);
        meet(link, a, a.points, b, outlook);
    } else {
        meet(link, a, std::span(a.points).first(a.body->layout().skin_vertices), b, outlook);
        meet(link, b, std::span(b.points).first(b.body->layout().skin_vertices), a, outlook);
    }
}

void Island::substep(const Kernels& kernels, Vec3 gravity) {
    const std::span rigids = std::span(parties).subspan(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        kernels.accelerate(*parties[i].body, members[i].forces, h_, members[i].gravity);
        members[i].packing.hold(*parties[i].body, h_);
        parties[i].impulse = {};
    }
    for (Party& party : rigids) {
        party.rigid.velocity += party.is_dynamic() ? gravity * h_ : Vec3{};
    }
    for (Link& link : links) {
        link.contacts.solve(h_, kernels.solve_pins);
    }
    for (Link& link : links) {
        link.contacts.track(h_);
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].packing.account(*parties[i].body);
        members[i].pulse->push_back({kernels.advance(*parties[i].body, h_), parties[i].impulse / h_});
    }
    for (Party& party : rigids) {
        if (party.rigid.kind != BodyKind::fixed) {
            party.rigid.advance(h_);
        }
    }
}

void Island::run(const Kernels& kernels, float dt, Vec3 gravity) {
    substeps_ = 1;
    grain_ = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Truss& truss = *parties[i].body->truss;
        substeps_ = std::max(substeps_, truss.recipe->substeps(dt));
        grain_ = std::min(grain_, truss.layout().grain());
        members[i].forces.prepare(truss);
        members[i].pulse->clear();
    }
    h_ = dt / static_cast<float>(substeps_);
    now_ = 0;
    surveyed_at_.assign(parties.size(), {});

    float fastest = 0;
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        fastest = std::max(fastest, 2 * surveyed(i).scatter);
    }
    for (Link& link : links) {
        fastest = std::max(fastest, closing_bound(surveyed(link.a), surveyed(link.b)));
        link.next_search = 0;
        link.exchanges.clear();
    }
    // A party that is slow now may be knocked up to a share of the fastest one's speed.
    longest_wait_ = substeps_;
    longest_wait_ = substeps_at(fastest / 4);

    for (std::uint32_t next_packing_survey = 0; now_ < substeps_; ++now_) {
        for (Link& link : links) {
            if (link.next_search == now_) {
                search(link);
            }
        }
        if (next_packing_survey == now_) {
            next_packing_survey += substeps_at(fastest);
            for (std::size_t i = 0; i < members.size(); ++i) {
                members[i].packing.survey(*parties[i].body, kernels);
            }
        }
        substep(kernels, gravity);
    }

    for (Link& link : links) {
        link.contacts.close(link.exchanges);
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        parties[i].body->plastic += sum(members[i].forces.plastic);
        parties[i].body->damped += sum(members[i].forces.damped);
    }
}

} // namespace crumple::soft
