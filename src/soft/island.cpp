#include "soft/island.hpp"

namespace crumple::soft {
namespace {

// In grains.
constexpr float travel_between_searches = 0.25f;
constexpr float margin = 0.08f; ///< For points that speed up after a search.
constexpr float deepest = 0.4f;

float closing_bound(const Party& a, const Party& b) {
    return length(a.mean_velocity - b.mean_velocity) + a.scatter + b.scatter;
}

} // namespace

void Island::meet(Party& owner, std::span<const Point> points, Party& other, const Outlook& outlook) {
    for (const Touch& touch : finder_.find(points, other.faces, outlook)) {
        contacts_.add(owner, points[touch.point], other, touch);
    }
}

std::uint32_t Island::search(float h, std::uint32_t left) {
    contacts_.close(exchanges);
    float fastest = 0;
    for (Party& party : parties) {
        // What is fixed needs one survey in a step.
        if (party.body != nullptr || party.rigid.kind != BodyKind::fixed || party.faces.empty()) {
            party.survey();
        }
        fastest = std::max(fastest, 2 * party.scatter);
    }
    for (const auto& [a, b] : pairs) {
        fastest = std::max(fastest, closing_bound(parties[a], parties[b]));
    }
    const float lasting = travel_between_searches * grain_ / std::max(fastest * h, 1e-9f);
    const auto substeps = static_cast<std::uint32_t>(std::clamp(lasting, 1.0f, static_cast<float>(left)));
    const float time = h * static_cast<float>(substeps);

    for (const auto& [first, second] : pairs) {
        Party& a = parties[first];
        Party& b = parties[second];
        const float ahead = closing_bound(a, b) * time + margin * grain_;
        const Outlook outlook{time, ahead, margin * grain_, std::max(ahead, deepest * grain_)};
        if (!overlap(grown(a.bounds, outlook.ahead), b.bounds)) {
            continue;
        }
        if (a.body == nullptr) {
            meet(a, a.corners, b, outlook);
        } else if (b.body == nullptr) {
            meet(b, b.points, a, outlook);
            meet(a, a.points, b, outlook);
        } else {
            meet(a, std::span(a.points).first(a.body->layout().skin_vertices), b, outlook);
            meet(b, std::span(b.points).first(b.body->layout().skin_vertices), a, outlook);
        }
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].packing.survey(*parties[i].body);
    }
    return substeps;
}

void Island::substep(const Kernels& kernels, float h, Vec3 gravity) {
    const std::span rigids = std::span(parties).subspan(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        kernels.accelerate(*parties[i].body, members[i].forces, h, members[i].gravity);
        members[i].packing.hold(*parties[i].body, h);
        parties[i].impulse = {};
    }
    for (Party& party : rigids) {
        party.rigid.velocity += party.is_dynamic() ? gravity * h : Vec3{};
    }
    contacts_.solve(h);
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].packing.account(*parties[i].body);
        members[i].pulse->push_back({kernels.advance(*parties[i].body, h), parties[i].impulse / h});
    }
    for (Party& party : rigids) {
        if (party.rigid.kind != BodyKind::fixed) {
            party.rigid.advance(h);
        }
    }
}

void Island::run(const Kernels& kernels, float dt, Vec3 gravity) {
    std::uint32_t substeps = 1;
    grain_ = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Truss& truss = *parties[i].body->truss;
        substeps = std::max(substeps, truss.recipe->substeps(dt));
        grain_ = std::min(grain_, truss.layout().grain());
        members[i].forces.prepare(truss);
        members[i].pulse->clear();
    }

    const float h = dt / static_cast<float>(substeps);
    exchanges.clear();
    for (std::uint32_t left = substeps; left > 0;) {
        for (std::uint32_t good_for = search(h, left); good_for > 0; --good_for, --left) {
            substep(kernels, h, gravity);
        }
    }
    contacts_.close(exchanges);

    for (std::size_t i = 0; i < members.size(); ++i) {
        parties[i].body->plastic += sum(members[i].forces.plastic);
        parties[i].body->damped += sum(members[i].forces.damped);
    }
}

} // namespace crumple::soft
