#include "render/adapter.hpp"
#include "render/pictures.hpp"
#include "support/files.hpp"

#include <cstdlib>

namespace crumple::test {
namespace {

/// Sets a variable of the environment, or with null unsets it, for as long as this lives.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) {
            old_ = old;
        }
        set(value);
    }
    ~Variable() { set(old_ ? old_->c_str() : nullptr); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    void set(const char* value) const { value ? setenv(name_, value, 1) : unsetenv(name_); }

    const char* name_;
    std::optional<std::string> old_;
};

TEST(Adapter, is_found_in_silence_with_no_display_and_leaves_the_environment_as_it_was) {
    const std::array<Variable, 5> unset{{{"VK_DRIVER_FILES", nullptr},
                                         {"VK_ICD_FILENAMES", nullptr},
                                         {"DISPLAY", nullptr},
                                         {"WAYLAND_DISPLAY", nullptr},
                                         {"XDG_RUNTIME_DIR", nullptr}}};
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    Result<Renderer> renderer = Renderer::create({.software = true});
    const bool drew = renderer && renderer->render({}, {}, 8, 8);
    EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
    ASSERT_TRUE(drew);
    EXPECT_THAT(renderer->adapter_name(), testing::HasSubstr("llvmpipe"));
    EXPECT_EQ(std::getenv("VK_DRIVER_FILES"), nullptr);
}

TEST(Adapter, driver_list_that_gives_none_is_an_error_and_the_next_try_works) {
    const TempFolder folder;
    const std::string missing = (folder / "missing.json").string();
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
        const Variable newer("VK_DRIVER_FILES", nullptr);
        const Variable drivers(name, missing.c_str());
        EXPECT_TRUE(refused(Renderer::create(), ErrorCode::no_adapter, name));
        EXPECT_TRUE(refused(Renderer::create({.software = true}), ErrorCode::no_adapter, missing));
    }
    Renderer renderer = must(Renderer::create());
    EXPECT_EQ(pixel_at(picture(renderer, {{must(renderer.add(square_of(unlit({1, 0, 0}))))}}), {}), red);
}

TEST(Adapter, for_a_window_is_one_that_can_present_to_it) {
    int asked = 0;
    const auto find = [&](std::string_view extension, bool can_present) {
        const render::Presentation window{extension,
                                          [&](WGPUInstance, WGPUAdapter) { return ++asked > 0 && can_present; }};
        return render::find_adapter(false, &window);
    };
    EXPECT_TRUE(
        refused(find("VK_KHR_unknown_surface", true), ErrorCode::no_adapter, "driver with VK_KHR_unknown_surface"));
    EXPECT_EQ(asked, 0) << "making the surface would abort";
    EXPECT_TRUE(refused(find("VK_KHR_xlib_surface", false), ErrorCode::no_adapter, "present to the window"));
    EXPECT_TRUE(find("VK_KHR_xlib_surface", true));
}

} // namespace
} // namespace crumple::test
