#include "models/structure/island.hpp"

#include <bit>

namespace crumple::structure {
namespace {

// In cell scales.
constexpr float travel_between_searches = 0.35f;
constexpr float search_margin = 0.08f; ///< For points that speed up after a search.
constexpr float max_contact_depth = 0.4f;

float closing_bound(const IslandCollider& a, const IslandCollider& b) {
    return length(a.mean_velocity - b.mean_velocity) + a.velocity_spread + b.velocity_spread;
}

template <class Work> void for_each_on(Jobs* jobs, std::size_t count, const Work& work) {
    if (jobs != nullptr && count > 1) {
        jobs->for_each(count, work);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        work(i);
    }
}

} // namespace

std::uint32_t Island::substeps_at(float speed) const {
    const float lasting = travel_between_searches * cell_scale_ / std::max(speed * h_, 1e-9f);
    const auto wanted = static_cast<std::uint32_t>(std::clamp(lasting, 1.0f, static_cast<float>(max_search_interval_)));
    if (now_ + wanted >= substeps_) {
        return substeps_ - now_;
    }
    // Searches fall on multiples of a power of two, so that the pairs of one collider share its surface updates.
    const std::uint32_t stride = std::bit_floor(wanted);
    return stride - now_ % stride;
}

float Island::begin(const Kernels& kernels, float dt) {
    substeps_ = 1;
    cell_scale_ = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < structures.size(); ++i) {
        const Truss& truss = *colliders[i].body->truss;
        substeps_ = std::max(substeps_, truss.params->substeps(dt));
        cell_scale_ = std::min(cell_scale_, truss.layout().cell_scale());
        structures[i].forces.prepare(truss);
        structures[i].pulse->clear();
    }
    h_ = dt / static_cast<float>(substeps_);
    now_ = 0;

    float fastest = 0;
    for (IslandCollider& collider : colliders) {
        collider.update_surface(kernels.surfaces);
        fastest = std::max(fastest, collider.body != nullptr ? 2 * collider.velocity_spread : 0);
    }
    for (ColliderPair& pair : pairs) {
        fastest = std::max(fastest, closing_bound(colliders[pair.a], colliders[pair.b]));
        pair.next_search = 0;
        pair.summaries.clear();
    }
    // A collider that is slow now may be accelerated to a fraction of the fastest one's speed.
    max_search_interval_ = substeps_;
    max_search_interval_ = substeps_at(fastest / 4);
    return fastest;
}

void Island::list_searches(const Kernels& kernels) {
    searches_.clear();
    is_searched_.assign(colliders.size(), false);
    for (ColliderPair& pair : pairs) {
        if (pair.next_search == now_) {
            pair.contacts.flush(pair.summaries);
            searches_.push_back(&pair);
            is_searched_[pair.a] = is_searched_[pair.b] = true;
        }
    }
    for (std::size_t i = structures.size(); i < colliders.size(); ++i) {
        if (is_searched_[i] && colliders[i].rigid.kind != BodyKind::fixed) {
            colliders[i].update_surface(kernels.surfaces);
        }
    }
}

/// Ends a structure's last substep.
void Island::move(std::size_t structure, const Kernels& kernels) {
    IslandCollider& collider = colliders[structure];
    structures[structure].volume_constraints.add_energy_loss(*collider.body);
    structures[structure].pulse->push_back({kernels.advance(*collider.body, h_), collider.impulse / h_});
}

/// `volume_interval` is the number of substeps for which to look for flat corners, or 0.
void Island::accelerate(std::size_t structure, const Kernels& kernels, std::uint32_t volume_interval) {
    IslandCollider& collider = colliders[structure];
    IslandStructure& own = structures[structure];
    if (now_ > 0) {
        move(structure, kernels);
        if (is_searched_[structure]) {
            collider.update_surface(kernels.surfaces);
        }
    }
    if (volume_interval > 0) {
        own.volume_constraints.find_flat_corners(*collider.body, kernels, h_ * static_cast<float>(volume_interval));
    }
    kernels.accelerate(*collider.body, own.forces, h_, own.gravity);
    own.volume_constraints.solve(*collider.body, h_);
    collider.impulse = {};
}

void Island::search(ColliderPair& pair, const Kernels& kernels) {
    thread_local Patch of_a;
    thread_local Patch of_b;
    IslandCollider& a = colliders[pair.a];
    IslandCollider& b = colliders[pair.b];
    pair.next_search = now_ + substeps_at(closing_bound(a, b));
    const float time = h_ * static_cast<float>(pair.next_search - now_);
    const float ahead = closing_bound(a, b) * time + search_margin * cell_scale_;
    const SearchRange range{time, ahead, search_margin * cell_scale_, std::max(ahead, max_contact_depth * cell_scale_)};
    find_patches(a, b, range, kernels.surfaces, of_a, of_b);
    const auto collide = [&](IslandCollider& owner, const Patch& own, IslandCollider& other, const Patch& others) {
        for (const FaceContact& hit : find_contacts(own.points, others.faces, range, kernels.surfaces)) {
            pair.contacts.add(owner, own.points[hit.point], other, others.faces[hit.face], hit);
        }
    };
    collide(b, of_b, a, of_a);
    collide(a, of_a, b, of_b);
}

/// Also moves the rigid bodies.
void Island::solve_contacts(const Kernels& kernels, Vec3 gravity) {
    for (IslandCollider& collider : std::span(colliders).subspan(structures.size())) {
        collider.rigid.add_forces(gravity, h_);
    }
    for (ColliderPair& pair : pairs) {
        pair.contacts.solve(h_, kernels.solve_node_contacts);
    }
    for (ColliderPair& pair : pairs) {
        pair.contacts.end_substep(h_);
    }
    for (std::size_t i = structures.size(); i < colliders.size(); ++i) {
        if (RigidProxy& rigid = colliders[i].rigid; rigid.kind != BodyKind::fixed && rigid.advance(h_)) {
            // Its contacts have other masses now.
            for (ColliderPair& pair : pairs) {
                pair.next_search = pair.a == i || pair.b == i ? now_ + 1 : pair.next_search;
            }
        }
    }
}

void Island::run(const Kernels& kernels, float dt, Vec3 gravity, Jobs* jobs) {
    const float fastest = begin(kernels, dt);
    for (std::uint32_t next_volume_check = 0; now_ < substeps_; ++now_) {
        const std::uint32_t volume_interval = next_volume_check == now_ ? substeps_at(fastest) : 0;
        next_volume_check += volume_interval;
        list_searches(kernels);
        for_each_on(jobs, structures.size(), [&](std::size_t i) { accelerate(i, kernels, volume_interval); });
        for_each_on(jobs, searches_.size(), [&](std::size_t i) { search(*searches_[i], kernels); });
        solve_contacts(kernels, gravity);
    }

    for (ColliderPair& pair : pairs) {
        pair.contacts.flush(pair.summaries);
    }
    for (std::size_t i = 0; i < structures.size(); ++i) {
        move(i, kernels);
        colliders[i].body->plastic += sum(structures[i].forces.plastic);
        colliders[i].body->damped += sum(structures[i].forces.damped);
    }
}

} // namespace crumple::structure
