// What a wall makes of the sheet metal of whole cars.
#include "crash.hpp"
#include "scenes/derby.hpp"
#include "support/picture.hpp"

namespace crumple::test {
namespace {

template <class Counts> float area_where(const Drawable& drawable, Counts counts) {
    float area = 0;
    for (const Mesh& mesh : meshes_of(drawable)) {
        for (std::size_t i = 0; i < mesh.indices.size() && !mesh.lattice_places.empty(); i += 3) {
            const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
            if (counts((corner(0) + corner(1) + corner(2)) / 3)) {
                area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
            }
        }
    }
    return area;
}

/// Whether a point is well inside a wheel that is drawn. Its axle is the way that it is thinnest.
auto inside_of(const Drawable& wheel) {
    Drawable unplaced = wheel;
    unplaced.transform = {};
    std::vector<Vec3> points;
    for (const Mesh& mesh : meshes_of(unplaced)) {
        std::ranges::copy(mesh.positions, std::back_inserter(points));
    }
    return [box = assets::bounds_of(points), place = wheel.transform](Vec3 point) {
        const Vec3 half = half_extents(box);
        const auto along = [&](Vec3 axis) { return dot(point - place.origin, axis) / length_squared(axis); };
        const Vec3 off = Vec3{along(place.x), along(place.y), along(place.z)} - center(box);
        const Vec3 share{off.x / half.x, off.y / half.y, off.z / half.z};
        const float along_axle = half.x < half.z ? share.x : share.z;
        return std::abs(along_axle) < 0.9f && length_squared(share) - square(along_axle) < square(0.9f);
    };
}

struct Bodywork {
    std::map<std::string, float> areas; ///< m², of each entity's sheet metal, without its panes.
    float in_wheels = 0;                ///< m²
    std::size_t wheels = 0;
    float hood_top = 0; ///< m. The most that a vertex of the hood has risen.
};

Bodywork bodywork_of(Crash& crash) {
    Bodywork found;
    const std::span all = crash.world.drawables();
    const float radius = crash.telemetry(crash.car.body).wheels[0].radius;
    for (const Drawable& each : all) {
        const auto is_sheet = [](const Mesh& mesh) { return !mesh.lattice_places.empty(); };
        if (std::ranges::any_of(each.model->meshes, is_sheet)) {
            const std::string name = must(crash.world.name(each.entity));
            const bool is_first = found.areas.try_emplace(name, area_where(each, [](Vec3) { return true; })).second;
            for (const DeformedMesh& mesh :
                 is_first&& name.ends_with("Hood") ? each.deformed : decltype(each.deformed){}) {
                for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                    found.hood_top =
                        std::max(found.hood_top, mesh.positions[i].y - each.model->meshes[mesh.mesh].positions[i].y);
                }
            }
        } else if (each.entity == crash.car.body) {
            std::vector<Vec3> points;
            for (const Mesh& mesh : meshes_of(each)) {
                std::ranges::copy(mesh.positions, std::back_inserter(points));
            }
            if (!points.empty() && half_extents(assets::bounds_of(points)).y > 0.85f * radius) {
                ++found.wheels;
                for (const Drawable& other : all) {
                    const bool is_on = !other.scenery && !crash.state(other.entity).debris;
                    found.in_wheels += is_on ? area_where(other, inside_of(each)) : 0;
                }
            }
        }
    }
    return found;
}

rig::Assembly car_number(std::size_t number) {
    rig::Assembly sedan = scenes::sedan_with_parts();
    sedan.body.soft_body = structure_for(sedan);
    return number == 0 ? sedan : must(scenes::derby_models(data_path("")))[number - 1];
}

void expect_to_fold(const rig::Assembly& car, float least_tent) {
    for (const float kmh : {30.0f, 56.0f, 80.0f, 120.0f}) {
        Crash crash(car);
        crash.run(0.5f);
        const Bodywork whole = bodywork_of(crash);
        ASSERT_EQ(whole.wheels, 4U);
        crash.hit_wall(kmh);
        const Bodywork wreck = bodywork_of(crash);
        SCOPED_TRACE(kmh);
        EXPECT_LT(wreck.in_wheels, 1.3f * whole.in_wheels + 0.03f);
        for (const auto& [name, area] : whole.areas) {
            // A body's mesh has its engine and its floor too, and those are packed together.
            const float tolerance = kmh > 100 ? 0.2f : 0.1f;
            EXPECT_NEAR(wreck.areas.at(name) / area, 1, tolerance) << name;
        }
        EXPECT_GT(wreck.hood_top, kmh > 50 ? least_tent : -1);
    }
}

TEST(Bodywork, of_the_sedan_keeps_its_area_and_stays_out_of_its_wheels) { expect_to_fold(car_number(0), 0.2f); }

struct BodyworkRealData : testing::TestWithParam<std::size_t> {};

TEST_P(BodyworkRealData, keeps_its_area_and_stays_out_of_its_wheels) {
    REQUIRE_REAL_DATA();
    // The truck's hood is half as long as the others'.
    expect_to_fold(car_number(GetParam()), GetParam() == 3 ? 0.1f : 0.2f);
}

INSTANTIATE_TEST_SUITE_P(Cars, BodyworkRealData, testing::Range<std::size_t>(1, 4));

TEST(Bodywork, has_the_same_bits_early_or_late_and_after_a_rollback_and_is_whole_after_a_repair) {
    Crash watched(car_number(0));
    Crash unseen(car_number(0));
    const std::uint64_t whole = picture_of(watched.world, watched.car.body);
    for (Crash* crash : {&watched, &unseen}) {
        crash->spawn(scenes::block({2, 1.5f, crash->nose + 1.5f}, {2, 1.5f, 1}));
        must(crash->world.set_velocity(crash->car.body, {-3, 0, 20}));
    }
    std::vector<std::uint64_t> pictures;
    Snapshot early;
    for (int step = 0; step < 90; ++step) {
        watched.step();
        pictures.push_back(picture_of(watched.world, watched.car.body));
        if (step == 3) {
            watched.world.save(early);
        }
    }
    ASSERT_NE(pictures[3], whole);
    ASSERT_NE(pictures[3], pictures.back());
    unseen.step(90);
    EXPECT_EQ(picture_of(unseen.world, unseen.car.body), pictures.back());

    must(watched.world.restore(early));
    EXPECT_EQ(picture_of(watched.world, watched.car.body), pictures[3]);
    watched.step(86);
    EXPECT_EQ(picture_of(watched.world, watched.car.body), pictures.back());
    must(watched.world.repair(watched.car.body));
    EXPECT_EQ(picture_of(watched.world, watched.car.body), whole);
}

} // namespace
} // namespace crumple::test
