#include "assets/gltf/meshopt.hpp"

#include <meshoptimizer.h>

namespace crumple::assets::gltf {
namespace {

enum class Mode { attributes, triangles, indices };
constexpr std::array<std::string_view, 3> mode_names{"ATTRIBUTES", "TRIANGLES", "INDICES"};

enum class Packing { none, octahedral, quaternion, exponential, color };
constexpr std::array<std::string_view, 5> filter_names{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};

/// The library asserts these rules instead of checking them.
bool is_allowed(Mode mode, Packing packing, std::size_t count, std::size_t stride) {
    if (mode != Mode::attributes) {
        return packing == Packing::none && (stride == 2 || stride == 4) && (mode == Mode::indices || count % 3 == 0);
    }
    switch (packing) {
    case Packing::octahedral:
    case Packing::color: return stride == 4 || stride == 8;
    case Packing::quaternion: return stride == 8;
    default: return stride > 0 && stride <= 256 && stride % 4 == 0;
    }
}

bool decompress(Mode mode, void* out, std::size_t count, std::size_t stride, std::string_view source) {
    const auto* in = reinterpret_cast<const unsigned char*>(source.data());
    switch (mode) {
    case Mode::triangles: return meshopt_decodeIndexBuffer(out, count, stride, in, source.size()) == 0;
    case Mode::indices: return meshopt_decodeIndexSequence(out, count, stride, in, source.size()) == 0;
    default: return meshopt_decodeVertexBuffer(out, count, stride, in, source.size()) == 0;
    }
}

void unpack(Packing packing, void* data, std::size_t count, std::size_t stride) {
    switch (packing) {
    case Packing::none: break;
    case Packing::octahedral: meshopt_decodeFilterOct(data, count, stride); break;
    case Packing::quaternion: meshopt_decodeFilterQuat(data, count, stride); break;
    case Packing::exponential: meshopt_decodeFilterExp(data, count, stride); break;
    case Packing::color:
#if MESHOPTIMIZER_VERSION >= 1000
        meshopt_decodeFilterColor(data, count, stride);
#endif
        break;
    }
}

} // namespace

std::string decode_meshopt(const JsonView& compression, std::string_view source) {
    const auto mode = static_cast<Mode>(compression["mode"].choice(mode_names));
    const JsonView filter = compression["filter"];
    const Packing packing = filter ? static_cast<Packing>(filter.choice(filter_names)) : Packing::none;
    const std::size_t count = compression["count"].integer();
    const std::size_t stride = compression["byteStride"].integer();
    if (!is_allowed(mode, packing, count, stride)) {
        compression.refuse("{} elements of {} bytes do not suit its mode and filter", count, stride);
    }
    // Debian's source, which the builds for other platforms use, is from before KHR_meshopt_compression added these.
    if (MESHOPTIMIZER_VERSION < 1000 && (packing == Packing::color || source.starts_with('\xa1'))) {
        compression.refuse("this build's meshoptimizer is older than 1.0; save the model with EXT_meshopt_compression");
    }
    std::string bytes(count * stride, '\0');
    if (!decompress(mode, bytes.data(), count, stride, source)) {
        compression.refuse("its compressed data is broken");
    }
    unpack(packing, bytes.data(), count, stride);
    return bytes;
}

} // namespace crumple::assets::gltf
