#include "physics/block_pass.hpp"

#include "dynamics/impacts.hpp"
#include "physics/contact_making.hpp"
#include "physics/seams.hpp"
#include "platform/processor.hpp"

namespace crumple::physics {
namespace {

/// m. Contacts are used again until their bodies have drifted this far. It is within the margin, so nothing new has
/// come into touch.
constexpr float most_drift = contact_margin - 0.005f;
/// m. A hit that throws a body less far in a step needs no second look.
constexpr float least_slack = 0.03f;
/// m. Less is an ordinary overlap, even for a thin body.
constexpr float least_tunnelling_depth = 0.01f;

/// Some of a block's old records.
struct Records {
    std::span<CachedContact> contacts;
    std::span<CachedGap> gaps;

    /// Takes from the front those whose `key` is below `end`.
    Records take_below(std::uint32_t PiecePair::* key, std::uint32_t end) {
        const auto take = [&](auto& records) {
            std::size_t count = 0;
            while (count < records.size() && records[count].pair.*key < end) {
                ++count;
            }
            return std::exchange(records, records.subspan(count)).first(count);
        };
        return {take(contacts), take(gaps)};
    }

    Records take_with(std::uint32_t partner) {
        take_below(&PiecePair::partner, partner);
        return take_below(&PiecePair::partner, partner + 1);
    }
};

class BlockPass {
public:
    /// One for each thread.
    struct Scratch {
        CachedBlock old;
        std::vector<Meeting> meetings;
        std::vector<Support> supports;
        std::vector<BodyId> others;
    };

    BlockPass(const PassInput& input, BlockWork& work, CachedBlock& cache, Scratch& scratch)
        : input_(input), bodies_(input.bodies), broad_phase_(input.broad_phase), work_(work), cache_(cache),
          scratch_(scratch) {}

    void run(std::size_t block) {
        BlockBits busy = 0;
        for_each_in_block(block, work_.owners, [&](BodyId id) {
            if (bodies_.load(id).promise != clear::of_all || (!bodies_.sensors().empty() && bodies_.rigid(id).sensor)) {
                busy |= BlockBits{1} << (id % block_size);
                broad_phase_.prefetch_pairs(id);
            }
        });
        if (busy == 0 && cache_.contacts.empty() && cache_.gaps.empty()) {
            work_.live.clear();
            return;
        }
        prefetch(std::as_bytes(std::span(cache_.gaps)));
        prefetch(std::as_bytes(std::span(cache_.contacts)));
        std::swap(scratch_.old, cache_);
        cache_.contacts.clear();
        cache_.gaps.clear();
        Records rest{scratch_.old.contacts, scratch_.old.gaps};
        for_each_in_block(block, work_.owners, [&](BodyId id) {
            keep_others(rest.take_below(&PiecePair::a, id));
            owned_ = rest.take_below(&PiecePair::a, id + 1);
            a_ = id;
            is_fresh_ = ((work_.fresh >> (id % block_size)) & 1) != 0;
            if (((busy >> (id % block_size)) & 1) == 0) {
                return;
            }
            if (bodies_.rigid(id).sensor) {
                sense();
            } else if (bodies_.is_dynamic(id)) {
                collide_body();
            }
        });
        keep_others(rest);
        list_live();
    }

private:
    bool is_first() const { return input_.is_revised.empty(); }
    const Path& path(BodyId id) const { return broad_phase_.path(id); }
    bool is_clear_of_moving(BodyId id) const { return (bodies_.load(id).promise & clear::of_moving) != 0; }
    bool is_one_pair_of_pieces(BodyId b) const {
        return path(a_).is_one_piece && path(b).is_one_piece &&
               !((path(a_).has_wheels || path(b).has_wheels) && bodies_.may_meet_wheels(a_, b));
    }
    BodyPair pair_of(BodyId a, BodyId b, bool looks_ahead) const {
        return {bodies_, {a, path(a)}, {b, path(b)}, looks_ahead};
    }

    // Of the bodies that are not looked at, such as those that sleep.
    void keep_others(const Records& others) {
        const auto exists = [&](const auto& record) {
            return !is_first() || (bodies_.dirty_flags(record.pair.a) & dirty::removed) == 0;
        };
        std::ranges::copy_if(others.contacts, std::back_inserter(cache_.contacts), exists);
        std::ranges::copy_if(others.gaps, std::back_inserter(cache_.gaps), exists);
    }

    void collide_body() {
        const std::size_t first_contact = cache_.contacts.size();
        const std::size_t first_gap = cache_.gaps.size();
        const auto collide_with_scenery = [&](BodyId b) {
            if (bodies_.may_collide(a_, b)) {
                collide_pair(partner_key(b, false), Records(owned_).take_with(b));
            }
        };
        if ((bodies_.load(a_).promise & clear::of_fixed) == 0 || path(a_).slack > 0) {
            for (const BodyId b : broad_phase_.pairs(a_).fixed) {
                if (overlap(path(a_).box, path(b).box)) {
                    collide_with_scenery(b);
                }
            }
        }
        const std::span<const BodyId> partners =
            is_clear_of_moving(a_) ? std::span<const BodyId>() : broad_phase_.partners(a_, scratch_.others);
        for (const BodyId b : partners) {
            if (!broad_phase_.is_dynamic(b) && !bodies_.rigid(b).sensor && !is_clear_of_moving(b)) {
                collide_with_scenery(b);
            }
        }
        finish_scenery(first_contact, first_gap);

        for (const BodyId b : partners) {
            if (broad_phase_.is_dynamic(b) && bodies_.is_awake(b) && !is_clear_of_moving(b) &&
                bodies_.may_collide(a_, b) && !std::ranges::binary_search(input_.taken, BodyIds(a_, b))) {
                collide_pair(partner_key(b, true), owned_.take_with(partner_key(b, true)));
            }
        }
    }

    void finish_scenery(std::size_t first_contact, std::size_t first_gap) {
        if (!scratch_.meetings.empty()) {
            scratch_.supports.clear();
            for (const CachedContact& kept : std::span(cache_.contacts).subspan(first_contact)) {
                const dynamics::ContactPoint& point = kept.patch.points[0];
                scratch_.supports.push_back({kept.pair.piece_a, kept.patch.normal,
                                             dot(point.arm, kept.patch.normal) + point.separation,
                                             kept.patch.least_separation()});
            }
            smooth_seams(bodies_.slot(a_), scratch_.meetings, input_.up, scratch_.supports);
            for (std::span<Meeting> rest = scratch_.meetings; !rest.empty();) {
                const BodyId b = rest[0].b;
                const auto end = std::ranges::find_if(rest, [&](const Meeting& meeting) { return meeting.b != b; });
                add_contacts(pair_of(a_, b, true), b, {rest.begin(), end},
                             still_valid(b, Records(owned_).take_with(b)).contacts);
                rest = {end, rest.end()};
            }
            scratch_.meetings.clear();
        }
        const auto put_in_order = [](auto records) {
            const auto partner = [](const auto& record) { return record.pair.partner; };
            if (!std::ranges::is_sorted(records, {}, partner)) {
                std::ranges::stable_sort(records, {}, partner);
            }
        };
        put_in_order(std::span(cache_.contacts).subspan(first_contact));
        put_in_order(std::span(cache_.gaps).subspan(first_gap));
    }

    // A sensor sees the moving bodies as they now stand.
    void sense() {
        for (const BodyId b : broad_phase_.pairs(a_).moving) {
            if (bodies_.rigid(b).sensor || !overlap(broad_phase_.box(a_), broad_phase_.box(b)) ||
                !bodies_.may_collide(a_, b)) {
                continue;
            }
            const bool is_reversed = bodies_.compiled(a_).has_triangles;
            const Path own(bodies_, a_, {}, 0);
            const Path theirs(bodies_, b, {}, 0);
            const BodyPair pair = is_reversed ? BodyPair(bodies_, {b, theirs}, {a_, own}, false)
                                              : BodyPair(bodies_, {a_, own}, {b, theirs}, false);
            pair.for_each_piece_pair([&](std::uint32_t i, std::uint32_t j) { pair.collide(i, j, scratch_.meetings); });
            const std::size_t first = cache_.contacts.size();
            add_contacts(pair, b, scratch_.meetings, still_valid(b, owned_.take_with(b)).contacts);
            scratch_.meetings.clear();
            if (is_reversed) {
                std::ranges::for_each(std::span(cache_.contacts).subspan(first), reverse);
            }
        }
    }

    // An id may have gone to a new body.
    Records still_valid(BodyId b, const Records& old) const {
        return is_fresh_ && ((bodies_.dirty_flags(a_) | bodies_.dirty_flags(b)) & dirty::removed) != 0 ? Records{}
                                                                                                       : old;
    }

    std::uint16_t history_of(std::span<const CachedContact> old) const {
        const std::uint16_t flag = is_fresh_ ? CachedContact::is_touching : CachedContact::was_touching;
        return std::ranges::any_of(old, [&](const CachedContact& c) { return c.has(flag); })
                   ? CachedContact::was_touching
                   : 0;
    }

    // Moves the old records as their bodies moved in the last step. Returns whether they will do for this one.
    bool follow(const Records& old, BodyId b) const {
        const Path& of_a = path(a_);
        const Path& of_b = path(b);
        const Vec3 shift = of_b.last_shift - of_a.last_shift;
        const Vec3 travel = of_a.travel - of_b.travel;
        bool will_do = true;
        for (CachedGap& gap : old.gaps) {
            gap.size += dot(shift, gap.normal) - (of_a.last_swing + of_b.last_swing);
            will_do &= gap.size > solving_distance + std::max(dot(travel, gap.normal), 0.0f) + of_a.swing + of_b.swing;
        }
        if (!will_do || (old.contacts.empty() && is_one_pair_of_pieces(b))) {
            return will_do;
        }
        const float drift = length(shift) * std::max(of_a.fineness, of_b.fineness) + of_a.last_drift + of_b.last_drift;
        const float room = most_drift - (length(travel) + of_a.swing + of_b.swing);
        for (CachedGap& gap : old.gaps) {
            will_do &= (gap.drift += drift) < room;
        }
        for (CachedContact& contact : old.contacts) {
            will_do &= (contact.drift += drift) < room;
        }
        for (CachedContact& contact : will_do ? old.contacts : std::span<CachedContact>()) {
            const std::array parted =
                contact.patch.parting({of_a.last_shift, of_a.last_turn}, {of_b.last_shift, of_b.last_turn});
            for (std::size_t i = 0; i < 4; ++i) {
                contact.patch.points[i].separation += parted[i];
            }
        }
        return will_do;
    }

    bool needs_no_revision(const Records& old, BodyId b) const {
        return (input_.is_revised[a_] | input_.is_revised[b]) == 0 ||
               (!old.contacts.empty() && is_one_pair_of_pieces(b));
    }

    // A body that is put into another is, and one that a press or a hit has driven in is not.
    bool are_embedded(std::span<const Meeting> meetings, const Records& old, BodyId b) const {
        constexpr float embedding_depth = 0.15f; // m
        const auto is_deeper_than = [&](float depth) {
            return std::ranges::any_of(meetings, [&](const Meeting& m) { return m.manifold.separation < -depth; });
        };
        if (!is_deeper_than(solving_distance)) {
            return false;
        }
        const bool is_placed =
            ((bodies_.dirty_flags(a_) | bodies_.dirty_flags(b)) & (dirty::added | dirty::moved)) != 0;
        return (is_placed &&
                (old.contacts.empty() || bodies_.is_dynamic(b) || (bodies_.dirty_flags(a_) & dirty::moved) != 0) &&
                is_deeper_than(embedding_depth)) ||
               std::ranges::any_of(old.contacts,
                                   [](const CachedContact& c) { return c.has(CachedContact::is_embedded); });
    }

    void collide_pair(std::uint32_t partner, const Records& records) {
        const BodyId b = partner % max_bodies;
        const Records old = still_valid(b, records);
        const bool is_current =
            (!old.contacts.empty() || !old.gaps.empty()) && (bodies_.dirty_flags(a_) | bodies_.dirty_flags(b)) == 0;
        if (is_fresh_ ? is_current && follow(old, b) : needs_no_revision(old, b)) {
            const std::uint16_t history = history_of(old.contacts);
            for (const CachedContact& contact : old.contacts) {
                cache_.contacts.emplace_back(contact).flags =
                    history | (contact.flags & (CachedContact::is_swept | CachedContact::is_embedded));
            }
            for (const CachedGap& gap : old.gaps) {
                cache_.gaps.push_back(gap);
            }
            return;
        }
        const BodyPair pair = pair_of(a_, b, input_.looks_ahead);
        const std::size_t first_meeting = scratch_.meetings.size();
        pair.for_each_piece_pair([&](std::uint32_t i, std::uint32_t j) {
            const PiecePair pieces{a_, partner, i, j};
            const auto known = std::ranges::find(old.gaps, pieces, &CachedGap::pair);
            if (is_current && known != old.gaps.end() && pair.is_clear({known->normal, known->size})) {
                cache_.gaps.push_back({pieces, 0, known->normal, known->size});
            } else if (const std::optional<BodyPair::Gap> gap = pair.collide(i, j, scratch_.meetings)) {
                cache_.gaps.push_back({pieces, 0, gap->normal, gap->size});
            }
        });
        if (are_embedded(std::span(scratch_.meetings).subspan(first_meeting), old, b)) {
            // Wheels that have to pass each other on the way out would lock.
            const auto rest = std::ranges::remove_if(
                scratch_.meetings.begin() + static_cast<std::ptrdiff_t>(first_meeting), scratch_.meetings.end(),
                [&](const Meeting& meeting) { return pair.has_wheel(meeting); });
            scratch_.meetings.erase(rest.begin(), rest.end());
            pair.part_sideways(std::span(scratch_.meetings).subspan(first_meeting), input_.up);
        }
        // Meetings with scenery wait for each other, to have their seams smoothed.
        if (partner != b) {
            add_contacts(pair, partner, scratch_.meetings, old.contacts);
            scratch_.meetings.clear();
        }
    }

    void add_contacts(const BodyPair& pair, std::uint32_t partner, std::span<Meeting> meetings,
                      std::span<CachedContact> old) {
        while (!meetings.empty()) {
            const std::size_t count = gather_alike(meetings);
            CachedContact& contact = cache_.contacts.emplace_back();
            contact.pair = {a_, partner, meetings[0].piece_a, meetings[0].piece_b};
            make_contact(pair, meetings.first(count), contact);
            contact.flags |= history_of(old);
            inherit_forces(contact, old);
            meetings = meetings.subspan(count);
        }
    }

    void list_live() {
        work_.live.clear();
        for (CachedContact& contact : cache_.contacts) {
            const BodyId a = contact.pair.a;
            const BodyId b = contact.pair.b();
            if (broad_phase_.is_dynamic(a) && !bodies_.is_awake(a)) {
                continue;
            }
            contact.flags |= contact.patch.least_separation() < touching_distance ? CachedContact::is_touching : 0;
            if (broad_phase_.is_dynamic(a)) {
                add_live(contact, a, b);
            } else if (contact.has(CachedContact::is_touching) && (bodies_.is_awake(a) || bodies_.is_awake(b))) {
                work_.live.push_back({&contact, a, b, false, true});
            }
        }
    }

    void add_live(CachedContact& contact, BodyId a, BodyId b) {
        dynamics::Patch& patch = contact.patch;
        const std::array parting = patch.parting({path(a).travel, path(a).turn}, {path(b).travel, path(b).turn});
        float nearest = dynamics::far_apart;
        float closing = 0;
        float overshoot = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const float separation = patch.points[i].separation;
            nearest = std::min(nearest, separation + std::min(parting[i], 0.0f));
            closing = std::max(closing, -parting[i]);
            overshoot = std::max(overshoot, -parting[i] - std::max(separation, 0.0f));
        }
        if (nearest > solving_distance + path(a).slack + path(b).slack) {
            patch.let_go();
            return;
        }
        work_.live.push_back({&contact, a, b, closing > dynamics::impact_speed * input_.dt, false,
                              contact.has(CachedContact::is_touching)});
        if (nearest < -least_tunnelling_depth) {
            work_.live.back().may_tunnel =
                -nearest > std::min(bodies_.rigid(a).thickness, bodies_.rigid(b).thickness) / 2;
        }
        if (overshoot > least_slack && is_first() && input_.looks_ahead) {
            const float both = bodies_.rigid(a).inverse_mass + bodies_.rigid(b).inverse_mass;
            for (const BodyId id : {a, b}) {
                if (const float slack = overshoot * (1 + patch.restitution) * bodies_.rigid(id).inverse_mass / both;
                    slack > least_slack && needs_second_look(id, slack)) {
                    work_.struck.emplace_back(id, slack);
                }
            }
        }
    }

    // In a crowd it has contacts all round already, and the hit is soon spread.
    bool needs_second_look(BodyId id, float slack) const {
        constexpr std::ptrdiff_t crowd = 3;
        constexpr float hard_throw = 0.3f; // m
        return slack > hard_throw || std::ranges::count_if(broad_phase_.pairs(id).moving, [&](BodyId other) {
                                         return overlap(broad_phase_.box(id), broad_phase_.box(other));
                                     }) < crowd;
    }

    const PassInput& input_;
    const Bodies& bodies_;
    const BroadPhase& broad_phase_;
    BlockWork& work_;
    CachedBlock& cache_;
    Scratch& scratch_;

    // Of the body that is being looked at.
    BodyId a_ = no_body;
    bool is_fresh_ = true;
    Records owned_;
};

} // namespace

void pass_over_block(const PassInput& input, std::size_t block, BlockWork& work, CachedBlock& cache) {
    thread_local BlockPass::Scratch scratch;
    BlockPass(input, work, cache, scratch).run(block);
    work.owners = work.fresh = 0;
}

} // namespace crumple::physics
