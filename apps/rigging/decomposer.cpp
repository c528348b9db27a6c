// crumple-decompose, which `crumple rig --decompose` runs. It is apart because CoACD brings OpenVDB, Boost and ICU.
//
// Its input is text: the most pieces, the counts of vertices and of triangles, and then those. Its output has a line
// of coordinates for each convex piece.
#include "platform/linux.hpp"

#include <coacd/coacd.h>

#include <fstream>
#include <iostream>

namespace {

template <class Row> void read_rows(std::istream& in, std::vector<Row>& rows, std::size_t count) {
    for (Row row{}; rows.size() < count && in >> row[0] >> row[1] >> row[2];) {
        rows.push_back(row);
    }
}

bool decompose(std::istream& in, std::ostream& out) {
    int max_pieces = 0;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    coacd::Mesh mesh;
    in >> max_pieces >> vertices >> triangles;
    read_rows(in, mesh.vertices, vertices);
    read_rows(in, mesh.indices, triangles);
    if (!in) {
        return false;
    }
    // A smaller search than CoACD's own takes a fraction of the time, and most of its cuts are merged again anyway.
    constexpr double concavity = 0.05;
    constexpr int voxels = 50;
    constexpr int samples = 2000;
    constexpr int planes = 12;
    constexpr int iterations = 40;
    constexpr int depth = 2;
    coacd::set_log_level("off");
    for (const coacd::Mesh& piece :
         coacd::CoACD(mesh, concavity, max_pieces, "auto", voxels, samples, planes, iterations, depth)) {
        for (const auto& [x, y, z] : piece.vertices) {
            out << x << ' ' << y << ' ' << z << ' ';
        }
        out << '\n';
    }
    return out.flush().good();
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "crumple-decompose is run by 'crumple rig --decompose', and has no use by itself\n";
        return 2;
    }
    crumple::end_with_parent(); // Nobody wants the result once crumple is gone.
    try {
        std::ifstream in(argv[1]);
        std::ofstream out(argv[2]);
        return decompose(in, out) ? 0 : 1;
    } catch (const std::exception& problem) {
        std::cerr << "crumple-decompose: " << problem.what() << '\n';
        return 1;
    }
}
