#include "decomposition.hpp"

#include "apps/progress.hpp"
#include "apps/sibling.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "platform/linux.hpp"
#include "scratch_file.hpp"

#include <fmt/ranges.h>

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

} // namespace

Result<std::vector<ConvexShape>> decompose(const MeshShape& mesh, std::uint32_t max_pieces) {
    CRUMPLE_TRY_ASSIGN(const auto program, find_sibling("crumple-decompose", "--decompose"));
    CRUMPLE_TRY_ASSIGN(const ScratchFile request, ScratchFile::create(request_for(mesh, max_pieces)));
    CRUMPLE_TRY_ASSIGN(const ScratchFile reply, ScratchFile::create());
    const Progress progress("Decomposing");
    const bool ran = run_program({to_utf8(program), request.path(), reply.path()});
    CRUMPLE_TRY_ASSIGN(const std::string text, read_file(to_path(reply.path())));
    std::vector<ConvexShape> pieces = pieces_in(text);
    if (!ran || pieces.empty()) {
        return fail(ErrorCode::shape, "--decompose",
                    "'{}' could not cut up the body; leave the flag out to use its hull", to_utf8(program));
    }
    return pieces;
}

} // namespace crumple::app
