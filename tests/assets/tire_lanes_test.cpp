#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "assets/tire_lanes_test.cpp"
#include <hwy/foreach_target.h>

#include "assets/magic_formula-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The arrays hold the members of TireContact and of TireResponse.
void respond(const MagicFormulaOf<Lanes>& tires, const std::array<Lanes, 7>& in, std::array<Lanes, 7>& out) {
    for (Slice at; at.first < lane_count; at.first += width) {
        const TireResponse r =
            magic_formula(tires, at, {at(in[0]), at(in[1]), at(in[2]), at(in[3]), at(in[4]), at(in[5]), at(in[6])});
        at.set(out[0], r.fx);
        at.set(out[1], r.fy);
        at.set(out[2], r.mz);
        at.set(out[3], r.peak_x);
        at.set(out[4], r.peak_y);
        at.set(out[5], r.stiffness_x);
        at.set(out[6], r.stiffness_y);
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

#include "assets/tire_file.hpp"
#include "core/elementary.hpp"
#include "core/hash.hpp"
#include "platform/float_mode.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <bit>

namespace crumple::test {
namespace {

using Numbers = std::array<float, 7>;
using Batch = std::array<Lanes, 7>;

MagicFormula touring() { return must(assets::read_tire_file(source_path("samples/tires/touring.tir"))); }

Batch responses(Simd simd, const MagicFormulaOf<Lanes>& tires, const Batch& contacts) {
    const FloatMode mode;
    Batch out;
    CRUMPLE_KERNEL(simd, respond)(tires, contacts, out);
    return out;
}

void put(Batch& contacts, std::size_t lane, const Numbers& contact) {
    for (std::size_t i = 0; i < contact.size(); ++i) {
        contacts[i][lane] = contact[i];
    }
}

Numbers response(const MagicFormula& tire, const Numbers& contact) {
    MagicFormulaOf<Lanes> tires;
    Batch contacts;
    set_lane(tires, 0, tire);
    put(contacts, 0, contact);
    Numbers out{};
    std::ranges::transform(responses(Simd::best, tires, contacts), out.begin(), [](const Lanes& x) { return x[0]; });
    return out;
}

/// The sample, with every coefficient moved by up to `spread`.
MagicFormula varied(std::uint64_t seed, float spread) {
    auto numbers = std::bit_cast<std::array<float, magic_formula_size>>(touring());
    for (std::size_t i = offsetof(MagicFormula, pcx1) / sizeof(float); i < numbers.size(); ++i) {
        numbers[i] += spread * noise(seed * numbers.size() + i);
    }
    auto tire = std::bit_cast<MagicFormula>(numbers);
    tire.version_6 = static_cast<float>(seed % 2);
    return tire;
}

TEST(TireLanes, each_lane_has_its_own_tyre_and_every_target_gives_the_same_bits) {
    MagicFormulaOf<Lanes> tires;
    Batch contacts;
    std::array<TireForces, lane_count> alone;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const TireConditions c{4000 + 3000 * noise(lane), noise(lane + 100) / 4, noise(lane + 200) / 4, 0.05f, 1, 2e5f};
        set_lane(tires, lane, varied(lane, 0.02f));
        put(contacts, lane, {c.fz, c.kappa, math::tan(c.alpha), c.gamma, 1, *c.pressure, 1});
        alone[lane] = tire_forces(varied(lane, 0.02f), c);
    }
    for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        if (!is_supported(simd)) {
            continue;
        }
        const Batch out = responses(simd, tires, contacts);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            EXPECT_EQ((Vec3{out[0][lane], out[1][lane], out[2][lane]}),
                      (Vec3{alone[lane].fx, alone[lane].fy, alone[lane].mz}));
        }
    }
}

TEST(TireLanes, the_road_scales_the_peaks_and_leaves_the_stiffnesses) {
    const Numbers wet = response(touring(), {4000, 0, 0, 0, 1, 230'000, 0.5f});
    EXPECT_THAT(wet, testing::Pointwise(testing::FloatNear(0.05f), Numbers{0, 0, 0, 2200, 2000, 88'000, -64'000}));
}

TEST(TireLanes, no_load_or_no_tyre_gives_zeros) {
    EXPECT_EQ(response(varied(1, 0.1f), {0, 0.2f, 0.3f, 0.1f, 1, 2e5f, 1}), Numbers{});
    EXPECT_EQ(response(varied(2, 0.1f), {-50, 0.2f, 0.3f, 0.1f, 1, 2e5f, 1}), Numbers{});
    EXPECT_EQ(response({}, {4000, 0.2f, 0.3f, 0.1f, 1, 2e5f, 1}), Numbers{});
}

TEST(TireLanes, results_are_finite_for_wild_tyres_under_any_load_and_slip) {
    constexpr std::array<float, 8> sizes{0, 1e-30f, 1e-3f, 0.2f, 1, 4000, 1e30f, INFINITY};
    const auto any_size = [&](std::uint64_t seed) { return sizes[static_cast<std::size_t>(4 + 4 * noise(seed)) % 8]; };
    MagicFormulaOf<Lanes> tires;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        set_lane(tires, lane, varied(lane, static_cast<float>(lane * lane)));
    }
    for (std::uint64_t seed = 0; seed < 100'000;) {
        Batch contacts;
        for (std::size_t lane = 0; lane < lane_count; ++lane, seed += 8) {
            put(contacts, lane,
                {any_size(seed), std::copysign(any_size(seed + 1), noise(seed + 2)),
                 std::copysign(any_size(seed + 3), noise(seed + 4)), 1.57f * noise(seed + 5), -1,
                 5e5f * (1 + noise(seed + 6)), std::min(any_size(seed + 7), 2.0f)});
        }
        for (const Lanes& result : responses(Simd::best, tires, contacts)) {
            ASSERT_TRUE(std::ranges::all_of(result.values, [](float x) { return std::isfinite(x); })) << seed;
        }
    }
}

} // namespace
} // namespace crumple::test

#endif
