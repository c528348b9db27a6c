#include "soft/contacts.hpp"

#include <algorithm>
#include <utility>

namespace crumple::soft {
namespace {

/// The cosine of 45°. A floor and a wall are told apart, even when they are one body.
constexpr float same_side = 0.707f;

/// The least speed at which a point has to leave its face. Negative while there is a gap to close.
float least_parting(float gap, float per_second) {
    return gap > -contact_slop ? -std::max(gap, 0.0f) * per_second
                               : std::min(-(gap + contact_slop) * contact_recovery * per_second, greatest_recovery);
}

Vec3 at_most(Vec3 vector, float size) {
    return length_squared(vector) > square(size) ? vector * (size / length(vector)) : vector;
}

/// Where a point of a party is in its own frame, as it was built.
inline Vec3 as_built(const Party& party, Vec3 position, std::span<const std::uint32_t> markers,
                     std::span<const float> weights) {
    if (party.body == nullptr) {
        return party.rigid.to_own_frame(position);
    }
    Vec3 sum;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        sum += party.body->layout().markers[markers[i]].rest * weights[i];
    }
    return sum;
}

} // namespace

Contacts::Grip Contacts::hold(const Party& party, std::span<const std::uint32_t> markers,
                              std::span<const float> weights) {
    const Layout& layout = party.body->layout();
    Grip grip{static_cast<std::uint32_t>(terms_.size())};
    for (std::size_t i = 0; i < markers.size(); ++i) {
        for (const Term& term : layout.terms_of(layout.markers[markers[i]])) {
            auto known = std::ranges::find(terms_.begin() + grip.first_term, terms_.end(), term.node, &Term::node);
            if (known == terms_.end()) {
                known = terms_.insert(known, {term.node, 0});
                grip.term_count += 1;
            }
            known->weight += term.weight * weights[i];
        }
    }
    return grip;
}

void Contacts::add_pin(const Account& account, std::uint32_t node, float gap) {
    const std::uint32_t lane = node % lane_count;
    auto pins = std::ranges::find_if(
        pin_rows_, [&](const PinRow& row) { return row.first_node == node - lane && (row.taken >> lane & 1U) == 0; });
    if (pins == pin_rows_.end()) {
        pins = pin_rows_.insert(pins, {.first_node = node - lane});
    }
    pins->taken |= 1U << lane;
    pins->normal.set(lane, account.normal);
    pins->height[lane] = dot(account.owner->body->position[node], account.normal) - gap;
    pins->friction[lane] = account.friction;
    pins->slip.set(lane, account.slip);
    pins_.push_back({account, static_cast<std::size_t>(pins - pin_rows_.begin()), lane});
}

void Contacts::add(Party& owner, const Point& point, Party& other, const Touch& touch) {
    const Face& face = other.faces[touch.face];
    const std::array marker{touch.point};
    const std::array whole{1.0f};
    Account account{&owner,
                    &other,
                    point.position,
                    as_built(owner, point.position, marker, whole),
                    as_built(other, point.position - face.normal * touch.gap, face.markers, touch.weights),
                    face.normal,
                    owner.friction * face.friction};

    if (owner.body != nullptr && other.rigid.kind == BodyKind::fixed) {
        const Layout& layout = owner.body->layout();
        if (const std::span terms = layout.terms_of(layout.markers[touch.point]); terms.size() == 1) {
            account.slip = point.velocity;
            add_pin(account, terms[0].node, touch.gap);
            return;
        }
    }
    Contact contact{account};
    contact.point =
        owner.body != nullptr ? hold(owner, marker, whole) : Grip{0, 0, point.position - owner.rigid.center};
    contact.face = other.body != nullptr ? hold(other, face.markers, touch.weights)
                                         : Grip{0, 0, point.position - other.rigid.center};
    contact.gap = touch.gap;
    contact.slip = velocity(owner, contact.point) - velocity(other, contact.face);
    weigh(contact);
    contacts_.push_back(contact);
}

inline Vec3 Contacts::velocity(const Party& party, const Grip& grip) const {
    if (party.body == nullptr) {
        return party.rigid.velocity_at(grip.arm);
    }
    Vec3 sum;
    for (const Term& term : std::span(terms_).subspan(grip.first_term, grip.term_count)) {
        sum += party.body->velocity[term.node] * term.weight;
    }
    return sum;
}

inline void Contacts::push(Party& party, const Grip& grip, Vec3 impulse) const {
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
    const auto add_side = [&](const Party& party, const Grip& grip) {
        if (party.body != nullptr) {
            for (const Term& term : std::span(terms_).subspan(grip.first_term, grip.term_count)) {
                shifting += square(term.weight) * party.body->truss->inverse_mass[term.node];
            }
        } else if (party.rigid.inverse_mass > 0) {
            const auto turning = [&](Vec3 direction) {
                return dot(cross(grip.arm, direction), party.rigid.inverse_inertia * cross(grip.arm, direction));
            };
            const Vec3 across = perpendicular(contact.normal);
            shifting += party.rigid.inverse_mass;
            turning_along += turning(contact.normal);
            // The sum is at least what any one way of sliding has.
            turning_across += turning(across) + turning(cross(across, contact.normal));
        }
    };
    add_side(*contact.owner, contact.point);
    add_side(*contact.other, contact.face);
    contact.normal_mass = 1 / (shifting + turning_along);
    contact.sliding_mass = 1 / (shifting + turning_across);
}

inline void Contacts::resolve(Contact& contact, float per_second) const {
    const Vec3 slip = velocity(*contact.owner, contact.point) - velocity(*contact.other, contact.face);
    const float parting = dot(slip, contact.normal);
    const float so_far = dot(contact.impulse, contact.normal);
    const float pressure =
        std::max(0.0f, so_far + (least_parting(contact.gap, per_second) - parting) * contact.normal_mass);
    if (pressure == 0 && so_far == 0) {
        return;
    }
    const Vec3 grip =
        contact.impulse - contact.normal * so_far - (slip - contact.normal * parting) * contact.sliding_mass;
    const Vec3 impulse = contact.normal * pressure + at_most(grip, contact.friction * pressure);
    push(*contact.owner, contact.point, impulse - contact.impulse);
    push(*contact.other, contact.face, contact.impulse - impulse);
    contact.impulse = impulse;
}

void Contacts::solve(float h, PinKernel* solve_pins) {
    // Nodes are all but independent within a substep, so one pass does for them. The corners of a rigid body are not.
    const bool both_rigid =
        !contacts_.empty() && contacts_[0].owner->body == nullptr && contacts_[0].other->body == nullptr;
    for (int pass = 0; pass < (both_rigid ? 12 : 1); ++pass) {
        for (Contact& contact : contacts_) {
            resolve(contact, 1 / h);
        }
    }
    if (!pins_.empty()) {
        Party& party = *pins_.front().owner;
        party.impulse += solve_pins(*party.body, pin_rows_, 1 / h);
    }
}

void Contacts::track(float h) {
    for (Contact& contact : contacts_) {
        const Vec3 slip = velocity(*contact.owner, contact.point) - velocity(*contact.other, contact.face);
        contact.loss -= dot(contact.impulse, contact.slip + slip) / 2;
        contact.gap += dot(slip, contact.normal) * h;
        contact.slip = slip;
        contact.total += std::exchange(contact.impulse, {});
    }
}

void Contacts::report(const Account& done, std::vector<Exchange>& exchanges) {
    Account account = done;
    const float impulse = dot(account.total, account.normal);
    if (impulse <= 0) {
        return;
    }
    const float structures = (account.owner->body != nullptr ? 1.0f : 0) + (account.other->body != nullptr ? 1.0f : 0);
    for (Party* party : {account.owner, account.other}) {
        party->touched = party->touched || structures > 0;
        if (party->body != nullptr) {
            party->body->damped += account.loss / structures;
        }
    }

    if (account.other->id > account.owner->id) {
        std::swap(account.owner, account.other);
        std::swap(account.on_owner, account.on_other);
        account.normal = -account.normal;
        account.total = -account.total;
    }
    const auto known = std::ranges::find_if(exchanges, [&](const Exchange& each) {
        return dot(each.normal_sum, account.normal) > same_side * length(each.normal_sum);
    });
    Exchange& exchange =
        known != exchanges.end() ? *known : exchanges.emplace_back(Exchange{account.other, account.owner});
    exchange.impulse += impulse;
    exchange.friction += account.total - account.normal * impulse;
    exchange.normal_sum += account.normal * impulse;
    exchange.point_sum += account.position * impulse;
    exchange.on_a_sum += account.on_other * impulse;
    exchange.on_b_sum += account.on_owner * impulse;
    exchange.patch_a = merged(exchange.patch_a, account.on_other);
    exchange.patch_b = merged(exchange.patch_b, account.on_owner);
}

void Contacts::close(std::vector<Exchange>& exchanges) {
    for (const Account& account : contacts_) {
        report(account, exchanges);
    }
    for (Pin& pin : pins_) {
        pin.total = pin_rows_[pin.row].total[pin.lane];
        pin.loss = pin_rows_[pin.row].loss[pin.lane];
        report(pin, exchanges);
    }
    contacts_.clear();
    pins_.clear();
    pin_rows_.clear();
    terms_.clear();
}

} // namespace crumple::soft
