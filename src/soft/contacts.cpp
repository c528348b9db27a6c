#include "soft/contacts.hpp"

#include <algorithm>
#include <utility>

namespace crumple::soft {
namespace {

/// m. A point may stay this far behind a face, so that rounding does not keep it hopping.
constexpr float slop = 5e-4f;
/// The share of any further depth that a substep undoes, and the greatest speed for that in m/s. Bodies that start
/// inside each other drift apart rather than explode.
constexpr float recovery = 0.2f;
constexpr float greatest_recovery = 0.5f;
/// The cosine of 45°. A floor and a wall are told apart, even when they are one body.
constexpr float same_side = 0.707f;

} // namespace

Vec3 Contacts::hold(Grip& grip, std::uint32_t marker, float weight) {
    const Layout& layout = grip.party->body->layout();
    for (const Term& term : layout.terms_of(layout.markers[marker])) {
        const auto known = std::ranges::find(terms_.begin() + grip.first_term, terms_.end(), term.node, &Term::node);
        if (known != terms_.end()) {
            known->weight += term.weight * weight;
        } else {
            terms_.push_back({term.node, term.weight * weight});
            grip.term_count += 1;
        }
    }
    return layout.markers[marker].rest * weight;
}

void Contacts::add(Party& owner, const Point& point, Party& other, const Touch& touch) {
    const Face& face = other.faces[touch.face];
    const auto grip_on = [&](Party& party) {
        return Grip{&party, static_cast<std::uint32_t>(terms_.size()), 0, point.position - party.rigid.center};
    };
    Contact contact{.normal = face.normal, .gap = touch.gap, .friction = owner.friction * face.friction};
    Site site{point.position};

    contact.point = grip_on(owner);
    site.on_owner =
        owner.body != nullptr ? hold(contact.point, touch.point, 1) : owner.rigid.to_own_frame(point.position);
    contact.face = grip_on(other);
    if (other.body != nullptr) {
        for (std::size_t i = 0; i < 3; ++i) {
            site.on_other += hold(contact.face, other.body->layout().skin[touch.face][i], touch.weights[i]);
        }
    } else {
        site.on_other = other.rigid.to_own_frame(point.position - face.normal * touch.gap);
    }

    if (owner.body == nullptr && other.body == nullptr) {
        rigid_ones_.push_back(static_cast<std::uint32_t>(contacts_.size()));
    }
    weigh(contact);
    contact.slip = velocity(contact.point) - velocity(contact.face);
    contacts_.push_back(contact);
    sites_.push_back(site);
}

inline Vec3 Contacts::velocity(const Grip& grip) const {
    const Party& party = *grip.party;
    if (party.body == nullptr) {
        return party.rigid.kind == BodyKind::fixed ? Vec3{} : party.rigid.velocity_at(grip.arm);
    }
    Vec3 sum;
    for (const Term& term : std::span(terms_).subspan(grip.first_term, grip.term_count)) {
        sum += party.body->velocity[term.node] * term.weight;
    }
    return sum;
}

inline void Contacts::push(const Grip& grip, Vec3 impulse) const {
    Party& party = *grip.party;
    if (party.body != nullptr) {
        party.impulse += impulse;
        for (const Term& term : std::span(terms_).subspan(grip.first_term, grip.term_count)) {
            party.body->velocity.add(term.node, impulse * (term.weight * party.body->truss->inverse_mass[term.node]));
        }
    } else if (party.rigid.kind == BodyKind::dynamic) {
        party.rigid.velocity += impulse * party.rigid.inverse_mass;
        party.rigid.spin += party.rigid.inverse_inertia * cross(grip.arm, impulse);
    }
}

void Contacts::weigh(Contact& contact) const {
    float shifting = 0;
    float turning_along = 0;
    float turning_across = 0;
    for (const Grip& grip : {contact.point, contact.face}) {
        for (const Term& term : std::span(terms_).subspan(grip.first_term, grip.term_count)) {
            shifting += square(term.weight) * grip.party->body->truss->inverse_mass[term.node];
        }
        if (const Rigid& rigid = grip.party->rigid; rigid.inverse_mass > 0) {
            const auto turning = [&](Vec3 direction) {
                return dot(cross(grip.arm, direction), rigid.inverse_inertia * cross(grip.arm, direction));
            };
            const Vec3 across = perpendicular(contact.normal);
            shifting += rigid.inverse_mass;
            turning_along += turning(contact.normal);
            // The sum is at least what any one way of sliding has.
            turning_across += turning(across) + turning(cross(across, contact.normal));
        }
    }
    contact.normal_mass = 1 / (shifting + turning_along);
    contact.sliding_mass = 1 / (shifting + turning_across);
}

inline void Contacts::resolve(Contact& contact, float per_second) const {
    const Vec3 slip = velocity(contact.point) - velocity(contact.face);
    const float parting = dot(slip, contact.normal);
    const float allowed = contact.gap > -slop
                              ? -std::max(contact.gap, 0.0f) * per_second
                              : std::min(-(contact.gap + slop) * recovery * per_second, greatest_recovery);
    const float so_far = dot(contact.impulse, contact.normal);
    const float pressure = std::max(0.0f, so_far + (allowed - parting) * contact.normal_mass);
    if (pressure == 0 && so_far == 0) {
        return;
    }
    Vec3 grip = contact.impulse - contact.normal * so_far - (slip - contact.normal * parting) * contact.sliding_mass;
    if (const float most = contact.friction * pressure; length_squared(grip) > square(most)) {
        grip = grip * (most / length(grip));
    }
    const Vec3 impulse = contact.normal * pressure + grip;
    push(contact.point, impulse - contact.impulse);
    push(contact.face, contact.impulse - impulse);
    contact.impulse = impulse;
}

void Contacts::solve(float h) {
    // Nodes are all but independent within a substep, so one pass does for them. The corners of a rigid body are not.
    constexpr int rigid_passes = 12;
    const float per_second = 1 / h;
    for (Contact& contact : contacts_) {
        resolve(contact, per_second);
    }
    for (int pass = 1; pass < rigid_passes; ++pass) {
        for (const std::uint32_t i : rigid_ones_) {
            resolve(contacts_[i], per_second);
        }
    }
    // Only now are the velocities final, as contacts share nodes.
    for (Contact& contact : contacts_) {
        const Vec3 slip = velocity(contact.point) - velocity(contact.face);
        const float loss = -dot(contact.impulse, contact.slip + slip) / 2;
        contact.gap += dot(slip, contact.normal) * h;
        contact.slip = slip;
        contact.total += std::exchange(contact.impulse, {});
        contact.loss += loss;
    }
}

void Contacts::close(std::vector<Exchange>& exchanges) {
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Contact& contact = contacts_[i];
        const float impulse = dot(contact.total, contact.normal);
        if (impulse <= 0) {
            continue;
        }
        Party* a = contact.face.party;
        Party* b = contact.point.party;
        const float structures = (a->body != nullptr ? 1.0f : 0.0f) + (b->body != nullptr ? 1.0f : 0.0f);
        for (Party* party : {a, b}) {
            party->touched = party->touched || structures > 0;
            if (party->body != nullptr) {
                party->body->damped += contact.loss / structures;
            }
        }

        Site site = sites_[i];
        Vec3 normal = contact.normal;
        Vec3 friction = contact.total - normal * impulse;
        if (a->id > b->id) {
            std::swap(a, b);
            std::swap(site.on_owner, site.on_other);
            normal = -normal;
            friction = -friction;
        }
        const auto known = std::ranges::find_if(exchanges, [&](const Exchange& each) {
            return each.a == a && each.b == b && dot(each.normal_sum, normal) > same_side * length(each.normal_sum);
        });
        Exchange& exchange = known != exchanges.end() ? *known : exchanges.emplace_back(Exchange{a, b});
        exchange.impulse += impulse;
        exchange.friction += friction;
        exchange.normal_sum += normal * impulse;
        exchange.point_sum += site.position * impulse;
        exchange.on_a_sum += site.on_other * impulse;
        exchange.on_b_sum += site.on_owner * impulse;
        exchange.patch_a = merged(exchange.patch_a, site.on_other);
        exchange.patch_b = merged(exchange.patch_b, site.on_owner);
    }
    contacts_.clear();
    rigid_ones_.clear();
    sites_.clear();
    terms_.clear();
}

} // namespace crumple::soft
