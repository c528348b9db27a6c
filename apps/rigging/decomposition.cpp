#include "decomposition.hpp"

#include "apps/progress.hpp"
#include "apps/sibling.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "scratch_file.hpp"

#include <fmt/ranges.h>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <sstream>

namespace crumple::app {
namespace {

std::string request_for(const MeshShape& mesh, std::uint32_t max_pieces) {
    std::string text = fmt::format("{} {} {}\n", max_pieces, mesh.vertices.size(), mesh.indices.size() / 3);
    for (const Vec3 vertex : mesh.vertices) {
        text += fmt::format("{} {} {}\n", vertex.x, vertex.y, vertex.z);
    }
    return text + fmt::format("{}\n", fmt::join(mesh.indices, " "));
}

std::vector<ConvexShape> pieces_in(const std::string& reply) {
    std::vector<ConvexShape> pieces;
    std::istringstream lines(reply);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream numbers(line);
        ConvexShape piece;
        for (Vec3 point; numbers >> point.x >> point.y >> point.z;) {
            piece.points.push_back(point);
        }
        if (!piece.points.empty()) {
            pieces.push_back(std::move(piece));
        }
    }
    return pieces;
}

bool run_to_its_end(std::array<std::string, 3> words) {
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t child = 0;
    int status = -1;
    return posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

} // namespace

Result<std::vector<ConvexShape>> decompose(const MeshShape& mesh, std::uint32_t max_pieces) {
    CRUMPLE_TRY_ASSIGN(const auto program, find_sibling("crumple-decompose", "--decompose"));
    CRUMPLE_TRY_ASSIGN(const ScratchFile request, ScratchFile::create(request_for(mesh, max_pieces)));
    CRUMPLE_TRY_ASSIGN(const ScratchFile reply, ScratchFile::create());
    const Progress progress("Decomposing");
    const bool ran = run_to_its_end({program.string(), request.path(), reply.path()});
    CRUMPLE_TRY_ASSIGN(const std::string text, read_file(reply.path()));
    std::vector<ConvexShape> pieces = pieces_in(text);
    if (!ran || pieces.empty()) {
        return fail(ErrorCode::shape, "--decompose",
                    "'{}' could not cut up the body; leave the flag out to use its hull", program.string());
    }
    return pieces;
}

} // namespace crumple::app
