#include "io/bytes.hpp"
#include "io/file.hpp"
#include "net/network.hpp"
#include "support/files.hpp"
#include "support/picture.hpp"
#include "world/origin.hpp"

namespace crumple::test {
namespace {

constexpr Weather storm{.loss = 0.2f, .repeats = 0.1f, .least_delay = 4, .most_delay = 9};

Entity add_shared_car(Player& owner, SharedId id, const Components& more = {}) {
    const Pose pose{{8 * static_cast<float>(id), scenes::ride_height, 0}};
    const Entity car = must(scenes::spawn_sedan_with_parts(owner.world, "Car" + std::to_string(id), pose));
    must(owner.world.set(car, more));
    must(owner.replicator.share(id, car));
    return car;
}

/// With dents that cost a wheel, a lattice and a structure, on their way into a wall.
std::vector<Entity> start_crashes(Player& owner) {
    owner.spawn(scenes::block({8, 1.5f, 8}, {20, 1.5f, 1}));
    const VehicleDamage fragile{{.wheel_reach = 2, .wheel_break_speed = 3, .debris_lifetime = 6}};
    const std::vector cars{add_shared_car(owner, 0, {.damage = fragile}),
                           add_shared_car(owner, 1, {.deformation = Deformation{}}),
                           add_shared_car(owner, 2, {.soft_body = SoftBody{}})};
    for (const Entity car : cars) {
        must(owner.world.set_velocity(car, {0, 0, 14}));
    }
    return cars;
}

void expect_same(const Player& owner, const std::vector<Entity>& cars, const Player& other) {
    for (SharedId id = 0; id < cars.size(); ++id) {
        const Entity replica = other.replicator.replica(id);
        ASSERT_TRUE(replica) << id;
        EXPECT_EQ(damage_of(other.world, replica), damage_of(owner.world, cars[id])) << id;
    }
    EXPECT_EQ(other.count(NoticeKind::refused), 0U);
}

TEST(Replication, reports_each_pane_once_as_it_breaks_on_a_replica) {
    Network network;
    Player& owner = network.join();
    Player& other = network.join();
    const Entity car = add_shared_car(owner, 0);
    network.run(0.5f);
    for (const float speed : {10.0f, 16.0f}) {
        must(owner.world.hit(car, {speed}));
        network.run(0.5f);
    }
    expect_same(owner, {car}, other);
    EXPECT_EQ(other.events_of(EventKind::lamp_broken).size(), 2U);
    ASSERT_EQ(other.events_of(EventKind::glass_broken).size(), 1U);
    const Event crack = other.events_of(EventKind::glass_broken)[0];
    EXPECT_EQ(must(other.world.panes(crack.entity))[crack.pane].kind, PaneKind::windscreen);
}

TEST(Replication, gives_an_early_and_a_late_joiner_the_same_damage_through_loss_and_disorder) {
    Network network;
    network.weather = storm;
    Player& owner = network.join({.packet_size = 500});
    const Player& early = network.join();
    const std::vector<Entity> cars = start_crashes(owner);
    network.run(2);
    Player& late = network.join();
    network.run(4);
    ASSERT_FALSE(owner.events_of(EventKind::wheel_detached).empty());
    ASSERT_FALSE(owner.events_of(EventKind::part_unlatched).empty());
    ASSERT_GT(owner.damage(cars[1]).parts_detached, 0U);
    ASSERT_GT(must(owner.world.structure(cars[2])).crush, 0.2f);
    EXPECT_TRUE(owner.replicator.is_up_to_date(1) && owner.replicator.is_up_to_date(2));
    expect_same(owner, cars, early);
    expect_same(owner, cars, late);
    ASSERT_FALSE(owner.damage(cars[2]).scrapes.empty());
    EXPECT_EQ(late.damage(late.replicator.replica(2)).scrapes, owner.damage(cars[2]).scrapes);
    for (SharedId id = 0; id < cars.size(); ++id) {
        EXPECT_EQ(picture_of(late.world, late.replicator.replica(id)), picture_of(owner.world, cars[id])) << id;
    }
    EXPECT_EQ(early.count(NoticeKind::spawned), 3U);
    EXPECT_EQ(early.count(NoticeKind::redefined), 0U);

    // Debris expires, and then a repair takes all back.
    network.run(12);
    ASSERT_FALSE(owner.events_of(EventKind::part_expired).empty());
    expect_same(owner, cars, late);
    for (const Entity car : cars) {
        must(owner.world.repair(car));
    }
    network.run(3);
    expect_same(owner, cars, early);
    EXPECT_EQ(early.damage(early.replicator.replica(1)).body, 1);
    EXPECT_EQ(early.world.entities().size() + 1, owner.world.entities().size()) << "all but the wall";
}

TEST(Replication, tears_a_replica_in_two_as_its_owner_and_mends_it) {
    Network network;
    Player& owner = network.join();
    Player& early = network.join();
    const Entity car = add_shared_car(owner, 0, {.soft_body = SoftBody{}});
    owner.spawn({.transform = Transform3D{{2.5f, 1.5f, 0}},
                 .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{0.127f, 1.5f}}});
    network.run(0.3f);
    must(owner.world.set_velocity(car, {39, 0, 0}));
    network.run(0.4f);
    const Entity offcut = owner.events_of(EventKind::body_torn).at(0).entity;
    must(owner.world.reset(car, {.position = Vec3{-10, 0.9f, 0}}));
    must(owner.world.reset(offcut, {.position = Vec3{-10, 0.9f, 10}}));
    Player& late = network.join();
    network.run(2);
    for (const Player* other : {&early, &late}) {
        expect_same(owner, {car}, *other);
        const Entity piece = must(other->world.find(must(owner.world.name(offcut))));
        EXPECT_EQ(damage_of(other->world, piece), damage_of(owner.world, offcut));
        EXPECT_NEAR(other->state(piece).mass, owner.state(offcut).mass, 0.01f);
        EXPECT_TRUE(near(other->state(piece).position, owner.state(offcut).position, 0.1f));
    }
    EXPECT_EQ(early.events_of(EventKind::body_torn).size(), 1U);
    EXPECT_EQ(early.count(NoticeKind::redefined), 0U);

    for (const bool repairs : {false, true}) {
        must(repairs ? owner.world.reset(car, {.position = Vec3{-20, 1, 0}, .repair = true})
                     : owner.world.despawn(offcut));
        network.run(0.5f);
        expect_same(owner, {car}, early);
        EXPECT_EQ(early.world.entities().size() + 1, owner.world.entities().size()) << "all but the pole";
    }
}

TEST(Replication, shows_a_late_joiner_dents_that_have_formed_and_debris_where_it_lies) {
    Network network;
    Player& owner = network.join();
    const Entity car = start_crashes(owner)[0];
    network.run(5);
    Player& late = network.join();
    network.run(1);
    const auto front_of = [](World& world, Entity entity) {
        const std::span all = world.drawables();
        return std::ranges::find(all, entity, &Drawable::entity)->deformed.front().bounds.max.z;
    };
    EXPECT_EQ(front_of(late.world, late.replicator.replica(0)), front_of(owner.world, car));
    const auto bumper = [](const Player& player) { return player.state(must(player.world.find("Car1.BumperFront"))); };
    ASSERT_TRUE(bumper(owner).debris);
    EXPECT_TRUE(near(bumper(late).position, bumper(owner).position, 0.05f));
}

TEST(Replication, moves_a_replica_smoothly_along_the_owners_path_through_loss_and_disorder) {
    Network network;
    network.weather = storm;
    Player& owner = network.join();
    const Player& other = network.join();
    const Entity car = add_shared_car(owner, 0);
    must(owner.world.set_velocity(car, {0, 0, 15}));
    must(owner.world.set_input(car, {.throttle = 0.3f, .steer = 0.2f}));
    network.run(4);
    std::vector<Vec3> path;
    std::vector<Vec3> shown;
    while (path.size() < 300) {
        network.run(Network::dt);
        path.push_back(owner.state(car).position);
        shown.push_back(other.state(other.replicator.replica(0)).position);
    }
    for (std::size_t i = 30; i < shown.size(); ++i) {
        // The delay of 0.12 s and the quickest packets' 4 frames make 11 frames.
        const Vec3 way = normalized(path[i - 10] - path[i - 12]);
        EXPECT_LT(length(cross(shown[i] - path[i - 11], way)), 0.05f) << i;
        EXPECT_LT(length(shown[i] - path[i - 11]), 0.6f) << i;
        EXPECT_LT(length(shown[i] - shown[i - 1] * 2 + shown[i - 2]), 0.03f) << i;
    }
    const Telemetry seen = other.telemetry(other.replicator.replica(0));
    EXPECT_NEAR(seen.steer_angle, owner.telemetry(car).steer_angle, 0.005f);
    EXPECT_NEAR(seen.wheels[0].rpm, owner.telemetry(car).wheels[0].rpm, 0.05f * seen.wheels[0].rpm);
}

TEST(Replication, starts_a_resting_replica_off_in_the_right_direction_and_brings_back_one_that_was_despawned) {
    Network network;
    Player& owner = network.join();
    Player& other = network.join();
    const Entity box = owner.spawn({.transform = Transform3D{{0, 3, 0}}, .body = Body{BodyKind::kinematic}});
    must(owner.replicator.share(0, box));
    const auto shown = [&] { return other.state(other.replicator.replica(0)).position.x; };
    for (int round = 0; round < 8; ++round) {
        must(owner.world.set_velocity(box, {}));
        network.run(2 + 0.07f * static_cast<float>(round));
        const float start = shown();
        must(owner.world.set_velocity(box, {10, 0, 0}));
        for (int frame = 0; frame < 30; ++frame) {
            network.run(Network::dt);
            ASSERT_GE(shown(), start) << round;
        }
        EXPECT_GT(shown(), start + 3);
        must(other.world.despawn(other.replicator.replica(0)));
    }
}

TEST(Replication, leaves_a_replica_unharmed_by_what_hits_it_here_and_refuses_to_edit_it) {
    Network network;
    Player& owner = network.join();
    Player& other = network.join();
    const Entity car = add_shared_car(owner, 0, {.soft_body = SoftBody{}});
    network.run(1);
    const Entity rammer = other.spawn(scenes::sedan({{0, scenes::ride_height, -8}}));
    must(other.world.set_velocity(rammer, {0, 0, 20}));
    network.run(2);
    const Entity replica = other.replicator.replica(0);
    EXPECT_LT(other.damage(rammer).body, 0.8f);
    EXPECT_EQ(damage_of(other.world, replica), damage_of(owner.world, car));
    EXPECT_TRUE(other.events_of(EventKind::structure_woke).empty());
    EXPECT_TRUE(near(other.state(replica).position, owner.state(car).position, 0.01f));
    for (const Status& status :
         {other.world.hit(replica, {.speed = 9}), other.world.repair(replica), other.world.set(replica, {}),
          other.world.detach(must(other.world.find("Car0.Hood"))), other.replicator.share(10, replica)}) {
        EXPECT_TRUE(refused(status, ErrorCode::component, "is a replica"));
    }

    World saved = must(World::create());
    EXPECT_TRUE(must(saved.restore_bytes(must(other.world.save_bytes()))).exact);
    EXPECT_TRUE(refused(saved.repair(replica), ErrorCode::component, "is a replica"));
}

TEST(Replication, keeps_moving_the_old_solid_until_the_last_fragment_is_there) {
    Network network;
    Player& owner = network.join({.packet_size = 300});
    const Player& other = network.join();
    const Entity car = add_shared_car(owner, 0, {.deformation = Deformation{}});
    network.run(1);
    const Entity replica = other.replicator.replica(0);
    const std::uint64_t unharmed = damage_of(other.world, replica);

    int fragments = 0;
    network.lets_pass = [&](PeerId from, const Packet& packet) {
        return from != 0 || packet.bytes.size() < 300 || ++fragments < 4;
    };
    must(owner.world.hit(car, {.speed = 12}));
    must(owner.world.set_velocity(car, {0, 0, 10}));
    network.run(2);
    EXPECT_EQ(damage_of(other.world, replica), unharmed);
    EXPECT_GT(other.state(replica).position.z, 10);
    EXPECT_FALSE(owner.replicator.is_up_to_date(1));

    network.lets_pass = {};
    network.run(1);
    EXPECT_EQ(other.replicator.replica(0), replica);
    EXPECT_EQ(damage_of(other.world, replica), damage_of(owner.world, car));
    EXPECT_EQ(other.count(NoticeKind::damaged), 1U);
    EXPECT_EQ(network.longest_packet, 300U);
}

TEST(Replication, sends_for_one_more_dent_a_small_share_of_the_whole) {
    Network network;
    Player& owner = network.join({.pose_rate = 1});
    const Entity car = add_shared_car(owner, 0, {.deformation = Deformation{}});
    must(owner.world.hit(car, {.speed = 10}));
    must(owner.world.hit(car, {.speed = 10, .direction = Vec3{1, 0, 0}}));
    network.join();
    network.run(0.25f);
    const std::size_t whole = std::exchange(network.bytes_from_0, 0);
    must(owner.world.hit(car, {.speed = 4, .point = Vec3{0.8f, 0.8f, -2.1f}, .direction = Vec3{0, 0, 1}}));
    network.run(0.25f);
    EXPECT_TRUE(owner.replicator.is_up_to_date(1));
    EXPECT_LT(network.bytes_from_0, whole / 4);
}

TEST(Replication, follows_a_change_of_definition_a_removal_and_a_peer_that_leaves) {
    Network network;
    network.weather = storm;
    Player& owner = network.join();
    Player& other = network.join();
    other.spawn({}, "Car0");
    const Entity car = add_shared_car(owner, 0);
    const Entity boat =
        owner.spawn({.transform = Transform3D{{3000, 0, 0}}, .vessel = vessel_preset(VesselPreset::motorboat)});
    must(owner.replicator.share(1, boat));
    must(owner.world.hit(car, {.speed = 25}));
    network.run(3);
    const Entity replica = other.replicator.replica(0);
    EXPECT_EQ(must(other.world.name(replica)), "Car0_2");
    EXPECT_TRUE(other.world.vessel_info(other.replicator.replica(1)));

    for (const bool is_arcade : {true, false}) {
        must(is_arcade ? owner.world.set(car, {.car_drive = CarDrive{}}, {Component::vehicle})
                       : owner.world.set(car, {.vehicle = Vehicle{}}, {Component::car_drive}));
        network.run(3);
        EXPECT_EQ(must(other.world.components(replica)).car_drive.has_value(), is_arcade);
        EXPECT_EQ(damage_of(other.world, replica), damage_of(owner.world, car));
    }
    EXPECT_EQ(other.count(NoticeKind::redefined), 2U);
    EXPECT_LE(other.events_of(EventKind::part_detached).size(), owner.damage(car).parts_detached);

    must(owner.world.despawn(car));
    network.run(3);
    EXPECT_FALSE(other.replicator.replica(0) || other.world.name(replica));
    EXPECT_EQ(other.count(NoticeKind::removed), 1U);
    add_shared_car(owner, 0);
    must(owner.replicator.unshare(1));
    network.run(3);
    EXPECT_TRUE(other.replicator.replica(0) && !other.replicator.replica(1));
    must(other.replicator.remove_peer(0));
    EXPECT_EQ(other.world.entities().size(), 2U);
}

// Never regenerate this file: every later release has to understand it. It has each packet from player 0 to player 1 in
// the first two seconds of `start_crashes`, after its size in two bytes.
TEST(Replication, puts_replicas_right_after_the_world_is_restored) {
    for (const bool from_a_file : {false, true}) {
        Network network;
        Player& owner = network.join();
        Player& other = network.join();
        const Entity leaving = add_shared_car(owner, 5);
        std::vector<Entity> cars = start_crashes(owner);
        network.run(0.2f);
        Snapshot snapshot;
        other.world.save(snapshot);
        const std::vector<std::byte> file = must(other.world.save_bytes());
        const Entity dented = other.replicator.replica(0);
        ASSERT_EQ(other.damage(dented).body, 1);

        // Since then three have crashed, one has gone, and one has come in its place.
        must(owner.world.despawn(leaving));
        network.run(1);
        cars.push_back(add_shared_car(owner, 3));
        network.run(4);
        from_a_file ? void(must(other.world.restore_bytes(file))) : must(other.world.restore(snapshot));
        network.run(Network::dt);
        expect_same(owner, cars, other);
        EXPECT_EQ(other.replicator.replica(0), dented);
        EXPECT_LT(other.damage(dented).body, 1);
        EXPECT_FALSE(other.world.find("Car5"));
        EXPECT_EQ(other.world.entities().size() + 1, owner.world.entities().size()) << "all but the wall";
    }
}

TEST(Replication, leaves_the_replicas_of_another_replicator_and_those_that_a_restore_has_not_changed) {
    Network network;
    Player& owner = network.join();
    Player& other = network.join();
    add_shared_car(owner, 0);
    network.run(1);
    const Entity replica = other.replicator.replica(0);
    const std::size_t notices = other.notices.size();
    Snapshot snapshot;
    other.world.save(snapshot);
    must(other.world.restore(snapshot));
    must(must(Replicator::create(other.world, {.self = 9})).update(Network::dt));
    network.run(Network::dt);
    EXPECT_EQ(other.replicator.replica(0), replica);
    EXPECT_EQ(other.notices.size(), notices);
}

TEST(Replication, shows_a_body_in_its_place_whatever_origins_the_peers_move_to) {
    Network network;
    network.weather = storm;
    Player& owner = network.join();
    Player& other = network.join();
    must(owner.world.move_origin({30.5, 0, -20}));
    const Joint tether{.kind = JointKind::rope, .length = 900};
    const Entity car = add_shared_car(owner, 0, {.joints = JointList{tether}});
    must(owner.world.set_input(car, {.throttle = 0.3f}));
    network.run(1);
    for (int round = 0; round < 6; ++round) {
        must((round % 2 == 0 ? owner : other).world.move_origin({1000.0 * round, 10, -700.0 * round}));
        for (int step = 0; step < 15; ++step) {
            network.run(Network::dt);
            const Vec3 shown = OriginShift{other.world.origin(),
                                           owner.world.origin()}(other.state(other.replicator.replica(0)).position);
            // The delay and the network put it up to 0.3 s behind.
            ASSERT_TRUE(near(shown, owner.state(car).position, 0.05f + 0.3f * owner.telemetry(car).speed)) << round;
        }
    }
    EXPECT_EQ(other.count(NoticeKind::refused) + other.count(NoticeKind::redefined), 0U);
    EXPECT_FALSE(must(other.world.components(other.replicator.replica(0))).joints);
}

TEST(Replication, understands_messages_of_version_1) {
    const std::string bytes = must(read_file(source_path("tests/net/formats/messages-1.bin")));
    Player other({.self = 1});
    must(other.replicator.add_peer({0, Network::key(0, 1), 0, 10}));
    for (ByteReader reader(bytes); !reader.rest().empty();) {
        must(other.replicator.receive(0, to_bytes(reader.take(reader.number<std::uint16_t>()))));
        for (const Notice& notice : must(other.replicator.update(Network::dt)).notices) {
            EXPECT_FALSE(notice.error) << to_string(*notice.error);
        }
    }
    for (SharedId id = 0; id < 3; ++id) {
        EXPECT_LT(other.damage(other.replicator.replica(id)).body, 0.6f);
        EXPECT_NEAR(other.state(other.replicator.replica(id)).position.x, 8 * id, 1);
    }
    EXPECT_FALSE(other.damage(other.replicator.replica(0)).wheels[0].attached);
    EXPECT_TRUE(other.state(must(other.world.find("Car1.BumperFront"))).debris);
    EXPECT_GT(must(other.world.structure(other.replicator.replica(2))).crush, 0.2f);
}

} // namespace
} // namespace crumple::test
