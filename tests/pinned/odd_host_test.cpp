#include "pinned/pinned.hpp"
#include "support/process.hpp"

#include <crumple/control.hpp>

#include <fmt/format.h>

#include <cfenv>
#include <clocale>
#include <locale>

namespace crumple::test {
namespace {

#ifdef CRUMPLE_X86
constexpr unsigned flush_to_zero = _MM_FLUSH_ZERO_ON;
unsigned control_bits() { return _mm_getcsr() & ~_MM_EXCEPT_MASK; }
void set_control_bits(unsigned bits) { _mm_setcsr(bits); }
#else
constexpr std::uint64_t flush_to_zero = 1U << 24U;
std::uint64_t control_bits() {
    std::uint64_t bits = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
void set_control_bits(std::uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

/// A host that rounds upwards, flushes denormals, traps invalid operations, writes 1.234,5 and lives on the date line.
class OddHost {
public:
    explicit OddHost([[maybe_unused]] const TempFolder& folder) {
#ifdef __GLIBC__
        // Without the sources of locales, only C++'s streams get the comma.
        run_process({{"sh", "-c", "localedef -i de_DE -f ISO-8859-1 ./de"}, folder.path()});
        setenv("LOCPATH", folder.path().c_str(), 1);
        setenv("TZ", "LINT-14", 1);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#endif
        std::locale::global(std::locale(std::locale::classic(), new Comma));
        std::setlocale(LC_ALL, "de");
        std::fesetround(FE_UPWARD);
        set_control_bits(control_bits() | flush_to_zero);
    }

    ~OddHost() {
        std::fesetenv(FE_DFL_ENV);
        set_control_bits(control_bits() & ~flush_to_zero);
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
    must(source.spawn("Statue", {.transform = Transform3D{{60, 3, 60}},
                                 .body = Body{.shape = ModelShape{(folder / "car.glb").string()}}}));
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
        const auto mode = control_bits();
        odd = replies();
        EXPECT_EQ(control_bits(), mode);
        EXPECT_EQ(std::fegetround(), FE_UPWARD);
    }
    EXPECT_EQ(odd, usual);
}

} // namespace
} // namespace crumple::test
