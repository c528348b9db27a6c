// Plays an animated glTF file through Assimp, which shares no code with the writer.
#pragma once

#include <crumple/math.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace Assimp {
class Importer;
} // namespace Assimp

namespace crumple::test {

/// A root node that can be seen.
struct Shown {
    std::string name;
    std::vector<Vec3> corners; ///< Of each triangle, in the world.
};

class Player {
public:
    explicit Player(const std::filesystem::path& path);

    double duration() const;
    std::size_t meshes() const;
    std::size_t most_morph_targets() const;
    std::vector<std::string> names() const; ///< Of the root nodes, seen or not.
    std::vector<Shown> at(double seconds) const;

private:
    std::shared_ptr<Assimp::Importer> importer_;
};

} // namespace crumple::test
