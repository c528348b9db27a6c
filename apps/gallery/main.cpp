// crumple-gallery FOLDER [CAR or SCENE]...: a picture of each car after each scene, and one sheet of them all.
#include "apps/crash/course.hpp"
#include "apps/rigging/bare_model.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "scenes.hpp"
#include "sheet.hpp"

#include <crumple/drawing.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace crumple::gallery {
namespace {

namespace fs = std::filesystem;

struct Car {
    std::string name, label;
    fs::path model; ///< Empty for the built-in sedan.
};

std::vector<Car> all_cars() {
    const fs::path models = fs::path(CRUMPLE_DATA_DIR) / "models";
    std::vector<Car> cars{{"sedan", "Sedan"},
                          {"concept", "Concept car", models / "car-concept-meshopt.glb"},
                          {"muscle", "Muscle car", models / "muscle-car-draco.glb"},
                          {"truck", "Kenney truck", models / "kenney-racing/vehicle-truck-red.glb"}};
    std::erase_if(cars, [](const Car& car) { return !car.model.empty() && !exists(car.model); });
    return cars;
}

/// Keeps those that the words name, if they name any, and takes those words away. `wall` names `wall-30` too.
template <class Named> void keep_named(std::vector<Named>& all, std::vector<std::string>& words) {
    const auto names = [](const std::string& word, const Named& each) {
        return (each.name + '-').starts_with(word + '-');
    };
    std::vector<Named> chosen;
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Named& each) {
        return std::ranges::any_of(words, [&](const std::string& word) { return names(word, each); });
    });
    std::erase_if(words, [&](const std::string& word) {
        return std::ranges::any_of(chosen, [&](const Named& each) { return names(word, each); });
    });
    all = chosen.empty() ? all : chosen;
}

Status save(const Image& image, const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, png_bytes(image, true));
    CRUMPLE_TRY(write_file(path, bytes));
    fmt::print("{}\n", path.string());
    std::fflush(stdout);
    return {};
}

Status draw(const fs::path& folder, std::span<const Car> cars, std::span<const Scene> scenes) {
    constexpr std::size_t most_columns = 4;
    CRUMPLE_TRY_ASSIGN(Renderer renderer, Renderer::create());
    create_directories(folder);
    std::vector<Tile> tiles;
    for (const Car& car : cars) {
        CRUMPLE_TRY_ASSIGN(const rig::Assembly assembly, car.model.empty()
                                                             ? Result<rig::Assembly>(app::sedan_with_roof())
                                                             : app::rig_bare_model(car.model.string(), {}));
        for (const Scene& scene : scenes) {
            const std::string name = car.name + '-' + scene.name;
            CRUMPLE_TRY_ASSIGN(const Image picture, within(name, scene.photograph(renderer, assembly)));
            CRUMPLE_TRY(save(picture, folder / (name + ".png")));
            tiles.push_back({car.label + ": " + scene.label, halved(picture)});
        }
    }
    const std::size_t columns = std::min(scenes.size() > 1 ? scenes.size() : cars.size(), most_columns);
    CRUMPLE_TRY_ASSIGN(const Image sheet, make_sheet(tiles, columns, CRUMPLE_FONT));
    return save(sheet, folder / "sheet.png");
}

int run(std::span<char*> arguments) {
    std::vector<std::string> words(arguments.begin() + std::min<std::ptrdiff_t>(2, std::ssize(arguments)),
                                   arguments.end());
    std::vector<Car> cars = all_cars();
    std::vector<Scene> scenes = all_scenes();
    const std::string choices =
        fmt::format("the cars are {}, and the scenes are {}", fmt::join(cars | std::views::transform(&Car::name), ", "),
                    fmt::join(scenes | std::views::transform(&Scene::name), ", "));
    keep_named(cars, words);
    keep_named(scenes, words);
    if (arguments.size() < 2 || !words.empty()) {
        fmt::print(stderr, "gallery: {}; {}\n",
                   words.empty() ? "give a folder first" : fmt::format("there is no '{}'", words[0]), choices);
        return 2;
    }
    if (const Status drawn = draw(arguments[1], cars, scenes); !drawn) {
        fmt::print(stderr, "gallery: {}\n", to_string(drawn.error()));
        return 1;
    }
    return 0;
}

} // namespace
} // namespace crumple::gallery

int main(int argc, char** argv) {
    try {
        return crumple::gallery::run({argv, static_cast<std::size_t>(argc)});
    } catch (const std::exception& problem) {
        std::fprintf(stderr, "gallery: %s\n", problem.what());
        return 1;
    }
}
