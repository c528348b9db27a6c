// One hash for a world with every system in it, whatever builds it and whatever runs it.
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/track.hpp"

#include <crumple/control.hpp>

#include <fmt/format.h>

#include <xmmintrin.h>

#include <cfenv>
#include <clocale>
#include <locale>

namespace crumple::test {
namespace {

/// A regression pin, from Crumple's own output. It changes with the physics, and with nothing else.
constexpr std::uint64_t pinned = 0x4e307af4a594bd1b;
constexpr std::uint32_t pinned_frames = 180;

/// With a mesh for ground, cylinder wheels and a tyre file too.
World everything(const Execution& execution = {}) {
    World world = must(scenes::everything(execution));
    must(world.spawn("Hills", {.transform = Transform3D{{0, 5, 400}},
                               .body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(20)}}));
    VehicleDesc desc{.wheel_shape = WheelShape::cylinder};
    desc.tires.file = source_path("samples/tires/touring.tir").string();
    const Entity car =
        must(world.spawn("Hiker", {.transform = Transform3D{{0, 6, 400}}, .vehicle = Vehicle{.overrides = desc}}));
    must(world.set_input(car, {.throttle = 1, .steer = 0.3f}));
    return world;
}

TEST(PinnedHash, holds_on_any_threads_and_any_vector_width) {
    for (const Execution execution :
         {Execution{1, Simd::scalar}, Execution{2, Simd::avx2}, Execution{3, Simd::avx512}, Execution{8, Simd::best}}) {
        if (is_supported(execution.simd)) {
            World world = everything(execution);
            while (world.frame() < pinned_frames) {
                scenes::apply_random_edit(world, 1);
                must(world.step());
            }
            EXPECT_EQ(world.hash(), pinned) << execution.threads << " threads: 0x" << std::hex << world.hash();
        }
    }
}

/// A host that rounds upwards, traps invalid operations, writes 1.234,5 and lives on the date line.
class OddHost {
public:
    explicit OddHost(const TempFolder& folder) {
        // Without the sources of locales, only C++'s streams get the comma.
        run_process({{"sh", "-c", "localedef -i de_DE -f ISO-8859-1 ./de"}, folder.path()});
        setenv("LOCPATH", folder.path().c_str(), 1);
        setenv("TZ", "LINT-14", 1);
        std::locale::global(std::locale(std::locale::classic(), new Comma));
        std::setlocale(LC_ALL, "de");
        std::fesetround(FE_UPWARD);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    }

    ~OddHost() {
        std::fesetenv(FE_DFL_ENV);
        std::locale::global(std::locale::classic());
    }

    OddHost(const OddHost&) = delete;
    OddHost& operator=(const OddHost&) = delete;

private:
    struct Comma : std::numpunct<char> {
    protected:
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
};

TEST(PinnedHash, no_reply_depends_on_the_hosts_floating_point_mode_locale_or_time_zone) {
    const TempFolder folder;
    World source = everything();
    must(save_glb(must(load_model("builtin:car_body")), folder / "car.glb"));
    must(source.spawn("Statue",
                      {.transform = Transform3D{{60, 3, 60}}, .body = Body{.shape = ModelShape{folder / "car.glb"}}}));
    const std::string scene = fmt::format(R"({{"path": "{}"}})", (folder / "all.scene.json").string());
    Controller(source).run(R"({"command": "space3d.save", "params": )" + scene + "}");
    const std::string commands = R"({"command": "space3d.load", "params": )" + scene + R"(}
        {"command": "space3d.spawn", "params": {"name": "Boat", "components": {
            "Transform3D": {"position": [300.1, -2, 0.7]}, "Vessel": {"preset": "motorboat"}}}}
        {"command": "space3d.spawn", "params": {"name": "Rally", "components": {
            "Transform3D": {"position": [70.3, 0.9, 0.1]}, "Vehicle": {"preset": "rally"}}}}
        {"command": "space3d.set_velocity", "params": {"entity": "Dented", "linear": [0.1, 0, 14.3]}}
        {"command": "space3d.vehicle.input", "params": {"entity": "Rally", "throttle": 0.7, "steer": 0.1}}
        {"command": "space3d.step", "params": {"frames": 40}}
        {"command": "space3d.events"}
        {"command": "space3d.get", "params": {"entity": "Rally"}}
        {"command": "space3d.hash"})";
    const auto replies = [&] {
        World world = must(World::create({}, {.threads = 2}));
        return Controller(world).run(commands);
    };
    const std::string usual = replies();
    ASSERT_THAT(usual, testing::Not(testing::HasSubstr(R"("error")")));
    ASSERT_THAT(usual, testing::HasSubstr("vehicle_impact"));

    std::string odd;
    {
        const OddHost host(folder);
        const unsigned mode = _mm_getcsr() & ~_MM_EXCEPT_MASK;
        odd = replies();
        EXPECT_EQ(_mm_getcsr() & ~_MM_EXCEPT_MASK, mode);
        EXPECT_EQ(std::fegetround(), FE_UPWARD);
    }
    EXPECT_EQ(odd, usual);
}

} // namespace
} // namespace crumple::test
