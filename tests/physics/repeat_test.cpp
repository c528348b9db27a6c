// The same calls give the same bits: on any threads, at any vector width, and after any rollback.
#include "physics/stage.hpp"

#include <map>

namespace crumple::physics {
namespace {

constexpr BodyId props = 90; // After the ground.
constexpr JointId joints = 12;

BodyDef random_prop(Dice& dice) {
    static const std::vector<BodyDef> kinds{
        car(),
        box(splat(0.4f), 200),
        body_of(CylinderShape{0.4f, 0.6f}, 300),
        body_of(SphereShape{}, 100, {1, 0.4f}),
        body_of(ConvexShape{{{0, 0, 0}, {1.5f, 0, 0}, {0, 1, 0}, {0, 0, 2}}}, 400),
        body_of(CompoundShape{{{BoxShape{car_half}}, {BoxShape{}, {0, 1, -0.3f}}}}, 1200)};
    BodyDef def = kinds[dice.below(kinds.size())];
    def.mass.center += dice.vector() * 0.05f;
    return def;
}

// The first twenty stand apart and fall asleep. The rest drive into each other.
void set_up_pile_up(Stage& stage) {
    Dice dice(1);
    stage.add(body_of(flat_mesh(40, 40, 4)));
    for (BodyId id = 1; id <= props; ++id) {
        const Quat turn = rotation_about({0, 1, 0}, 0.7f * static_cast<float>(id));
        if (id <= 20) {
            stage.add(car(), {{turn * Vec3{0, 0.5f, 40 + static_cast<float>(id)}, turn}});
        } else {
            stage.add(random_prop(dice),
                      {{turn * Vec3{0, 0.7f, -0.4f * static_cast<float>(id)}, turn}, turn * Vec3{0, 0, 25}});
        }
    }
}

// A scene cannot tell which bodies a joint holds, so each joint has its own pair.
BodyId first_of(JointId joint) { return 15 + 2 * joint; }

void toggle_joint(Stage& stage, JointId id, Dice& dice) {
    const BodyId a = first_of(id);
    if (stage->has_joint(id)) {
        stage->remove_joint(id);
    } else if (stage->has_body(a) && stage->has_body(a + 1)) {
        const Pose frame = inverse(stage->motion(a + 1).pose) * stage->motion(a).pose;
        stage->add_joint(id, {.kind = static_cast<JointKind>(id % 3),
                              .a = a,
                              .b = a + 1,
                              .frame_b = frame,
                              .break_force = 40'000 * (dice.number() + 1.1f)});
    }
}

void remove_with_joints(Stage& stage, BodyId id) {
    for (JointId joint = 0; joint < joints; ++joint) {
        if (stage->has_joint(joint) && (id == first_of(joint) || id == first_of(joint) + 1)) {
            stage->remove_joint(joint);
        }
    }
    stage->remove_body(id);
}

void edit(Stage& stage, std::uint64_t seed) {
    Dice dice(seed);
    const BodyId id = 1 + dice.below(props);
    const Motion dropped = at(scaled(dice.vector(), {8, 1, 8}) + Vec3{0, 4, 0}, dice.vector() * 10);
    if (!stage->has_body(id)) {
        stage->add_body(id, random_prop(dice), dropped);
        return;
    }
    const Motion motion = stage->motion(id);
    switch (dice.below(12)) {
    case 0: remove_with_joints(stage, id); break;
    case 1:
        remove_with_joints(stage, id);
        stage->add_body(id, random_prop(dice), motion);
        break;
    case 2:
    case 3: stage->change_body(id, random_prop(dice)); break;
    case 4: stage->apply_impulse(id, dice.vector() * 2000, motion.pose.position); break;
    case 5: stage->set_motion(id, dropped); break;
    case 6:
    case 7: toggle_joint(stage, dice.below(joints), dice); break;
    case 8:
        // A post, with an id that makes the scene grow.
        if (const BodyId post = 200 + 300 * dice.below(4); !stage->has_body(post)) {
            stage->add_body(post, box({0.2f, 1, 0.2f}), at(dropped.pose.position - Vec3{0, 4, 0}));
        } else if (dice.number() > 0) {
            stage->set_motion(post, at(dropped.pose.position - Vec3{0, 4, 0}));
        } else {
            stage->remove_body(post);
        }
        break;
    default: break;
    }
}

// Of the state, and of all that the last step reported.
std::uint64_t outcome(const Stage& stage) {
    Hasher hasher;
    stage->hash(hasher);
    for (const SolvedContact& c : stage->contacts()) {
        hasher.add(std::array{c.a, c.b, c.began ? 1U : 0U});
        hasher.add(std::array{c.point, c.normal * c.impulse, c.friction_impulse, c.patch_a.min, c.patch_b.max});
    }
    hasher.add_all(stage->broken_joints());
    return hasher.value();
}

// Two edits come before each step, and all three count as time, so that a save can come between an edit and its step,
// or between two edits.
std::uint64_t advance(Stage& stage, int seed, int time) {
    if (time % 3 < 2) {
        edit(stage, 10'000 * seed + time);
        return stage.hash();
    }
    stage.run(1);
    return outcome(stage);
}

std::vector<std::uint64_t> history(Stage& stage, int seed, int length) {
    set_up_pile_up(stage);
    std::vector<std::uint64_t> hashes(length);
    for (int time = 0; time < length; ++time) {
        hashes[time] = advance(stage, seed, time);
    }
    return hashes;
}

TEST(Repeat, any_rollback_through_a_pile_up_with_edits_gives_the_same_bits) {
    constexpr int length = 600;
    for (int seed = 1; seed <= 3; ++seed) {
        Stage straight;
        const std::vector<std::uint64_t> expected = history(straight, seed, length);

        Dice dice(seed);
        auto stage = std::make_unique<Stage>();
        set_up_pile_up(*stage);
        std::map<int, SavedScene> saves;
        (*stage)->save(saves[0]);
        for (int time = 0; time < length;) {
            ASSERT_EQ(advance(*stage, seed, time), expected[time]) << "seed " << seed << ", time " << time;
            ++time;
            if (dice.below(4) == 0) {
                (*stage)->save(saves[time]);
            }
            if (dice.below(25) == 0) {
                // A future that never was, and then back, or forward to a save from an earlier try.
                for (int i = 0; i < 6; ++i) {
                    advance(*stage, -seed, time + i);
                }
                if (dice.below(4) == 0) {
                    stage = std::make_unique<Stage>();
                }
                const auto save =
                    std::prev(saves.upper_bound(std::max(0, time + 10 - static_cast<int>(dice.below(35)))));
                (*stage)->restore(save->second);
                time = save->first;
            }
        }
    }
}

class InTurn final : public Executor {
public:
    std::uint32_t concurrency() const override { return 4; }
    void run(std::uint32_t count, void (*task)(void*), void* context) override {
        for (std::uint32_t i = 0; i < count; ++i) {
            task(context);
        }
    }
};

TEST(Repeat, the_vector_width_and_threads_change_no_bit_even_when_they_take_turns) {
    Stage alone;
    const std::vector<std::uint64_t> expected = history(alone, 4, 450);
    InTurn in_turn;
    for (const Execution& execution : {Execution{.threads = 2}, Execution{.threads = 8},
                                       Execution{.simd = Simd::scalar}, Execution{.executor = &in_turn}}) {
        Stage stage({}, execution);
        EXPECT_EQ(history(stage, 4, 450), expected) << execution.threads;
    }
}

// A heap in which every ball overlaps all the others, far from the pile-up.
void add_heap(Stage& stage, BodyId count) {
    Dice dice(7);
    const BodyDef ball = body_of(SphereShape{}, 1);
    for (BodyId id = 0; id < count; ++id) {
        stage->add_body(100 + id, ball, at(Vec3{0, 100, 0} + dice.vector() * 0.25f));
    }
}

TEST(Repeat, a_heap_in_which_all_overlap_gives_the_same_bits_after_a_rollback) {
    for (const std::uint32_t threads : {1, 4}) {
        Stage tight({}, {.threads = threads});
        set_up_pile_up(tight);
        Dice dice(2);
        toggle_joint(tight, 1, dice);
        tight.run(20);
        add_heap(tight, 150);
        SavedScene saved;
        tight->save(saved);
        tight.run(1);
        EXPECT_GT(tight->contacts().size(), 150U * 149 / 2);
        const std::uint64_t first = outcome(tight);
        tight.run(2);
        const std::uint64_t later = outcome(tight);

        tight->restore(saved);
        EXPECT_TRUE(tight->contacts().empty());
        tight.run(1);
        EXPECT_EQ(outcome(tight), first);
        tight.run(2);
        EXPECT_EQ(outcome(tight), later);
    }
}

std::uint64_t motions_of(const Stage& stage, BodyId first, BodyId end) {
    Hasher hasher;
    for (BodyId id = first; id < end; ++id) {
        hasher.add(stage->motion(id));
    }
    return hasher.value();
}

TEST(Repeat, thousands_of_contacts_give_the_same_bits_on_two_threads) {
    std::vector<std::uint64_t> hashes;
    for (const std::uint32_t threads : {1, 2}) {
        Stage stage({}, {.threads = threads});
        stage.add_ground();
        Dice dice(5);
        const BodyDef crate = box(cube, 10);
        for (int i = 0; i < 1200; ++i) {
            const auto layer = i / 400;
            const Vec3 place{static_cast<float>(i % 20), static_cast<float>(layer), static_cast<float>(i / 20 % 20)};
            stage.add(crate,
                      at(scaled(place, {i < 600 ? 1.0f : 1.5f, 1.01f, 1}) + Vec3{0, 0.5f, 0}, dice.vector() * 2));
        }
        stage.run(6);
        hashes.push_back(outcome(stage));
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Repeat, bodies_that_are_elsewhere_change_no_bit_of_a_pile_up) {
    Stage alone;
    Stage joined;
    set_up_pile_up(alone);
    set_up_pile_up(joined);
    Dice dice(6);
    for (int i = 0; i < 30; ++i) {
        // One falls for ever. The others bounce off each other, on the same ground.
        const Vec3 place = i == 0 ? Vec3{500, 0, 0} : Vec3{70, 1 + 0.5f * static_cast<float>(i), 70} + dice.vector();
        joined.add(body_of(SphereShape{0.2f}, 1 + static_cast<float>(i), {1, 0.5f}), at(place, {0, -5, 0}));
    }
    for (int i = 0; i < 90; ++i) {
        alone.run(1);
        joined.run(1);
        ASSERT_EQ(motions_of(joined, 1, props + 1), motions_of(alone, 1, props + 1)) << "step " << i;
    }
}

TEST(Repeat, the_hash_and_the_solvers_memory_hold_the_forces_of_contacts) {
    Stage stage;
    stage.add_ground();
    stage.add(car(), at({0, 0.5f, 0}));
    const std::string none = stage->solver_memory();
    stage.run(3);
    const std::uint64_t hash = stage.hash();
    const std::string memory = stage->solver_memory();
    must(stage->restore_solver_memory(none));
    EXPECT_NE(stage.hash(), hash);
    EXPECT_TRUE(
        refused(stage->restore_solver_memory(memory.substr(0, memory.size() - 1)), ErrorCode::corrupt, "does not fit"));
    std::string of_the_ground = memory;
    of_the_ground[sizeof(std::uint32_t)] = 0; // The first contact's owner.
    EXPECT_TRUE(refused(stage->restore_solver_memory(of_the_ground), ErrorCode::corrupt, "does not fit"));
    must(stage->restore_solver_memory(memory));
    EXPECT_EQ(stage.hash(), hash);
}

TEST(Repeat, a_promise_that_is_kept_changes_no_bit) {
    Stage plain;
    Stage promised;
    for (Stage* stage : {&plain, &promised}) {
        Dice dice(3);
        stage->add_ground();
        for (BodyId id = 1; id <= 40; ++id) {
            const Vec3 place{6 * static_cast<float>(id) - 120, 12 + 4 * dice.number(), 0};
            stage->add(random_prop(dice), at(place, dice.vector() * 3, id % 4 == 0 ? Vec3{} : dice.vector() * 5));
        }
    }
    int coasted = 0;
    for (int i = 0; i < 400; ++i) {
        const auto path = [&](BodyId id) {
            return grown(promised->bounds(id), 0.5f + length(promised.velocity(id)) * dt);
        };
        for (const BodyId id : promised->moving_bodies()) {
            const bool of_fixed = path(id).min.y > 0;
            const bool of_moving = std::ranges::none_of(
                promised->moving_bodies(), [&](BodyId other) { return other != id && overlap(path(id), path(other)); });
            promised->promise_clear(id, of_fixed && i % 7 != 0, of_moving);
            coasted += of_fixed && of_moving ? 1 : 0;
        }
        plain.run(1);
        promised.run(1);
        ASSERT_EQ(outcome(promised), outcome(plain)) << "step " << i;
    }
    EXPECT_GT(coasted, 1000);
}

TEST(Repeat, a_promise_spares_the_search_for_one_step_only) {
    Stage stage;
    stage.add_ground();
    const BodyId id = stage.add(car(), at({0, 0.5f, 0}));
    stage.run(5);
    for (const bool of_moving : {false, true}) {
        stage->promise_clear(id, true, of_moving);
        stage.run(1);
        EXPECT_TRUE(stage->contacts().empty());
        stage.run(1);
        EXPECT_EQ(stage->contacts().size(), 1U);
    }
}

TEST(Repeat, the_hash_sees_motion_sleep_timers_and_broken_joints) {
    Stage stage(weightless);
    const BodyId id = stage.add(car());
    const std::uint64_t start = stage.hash();
    stage.run(1);
    EXPECT_NE(stage.hash(), start);
    stage->wake(id);
    EXPECT_EQ(stage.hash(), start);
    stage->add_velocity(id, {1, 0, 0}, {});
    EXPECT_NE(stage.hash(), start);
    stage->add_joint(0, {.a = id, .break_force = 1});
    stage.run(1);
    const std::uint64_t broken = stage.hash();
    stage->remove_joint(0);
    EXPECT_NE(stage.hash(), broken);
}

} // namespace
} // namespace crumple::physics
