#include "assets/codecs/host.hpp"
#include "assets/codecs/images.hpp"
#include "core/error.hpp"

namespace crumple::assets {
namespace {

Error no_codec(std::string_view format) {
    return fail(ErrorCode::unsupported, "", "this build has no {} codec; use one with CRUMPLE_WITH_IMAGES", format);
}

Result<Image> decode_by_host(std::string_view format, std::string_view bytes, std::uint64_t& pixels_left) {
    return host_codecs.decode_image ? host_codecs.decode_image(bytes, pixels_left) : no_codec(format);
}

} // namespace

Result<Image> decode_png(std::string_view bytes, std::uint64_t& pixels_left) {
    return decode_by_host("PNG", bytes, pixels_left);
}

Result<Image> decode_jpeg(std::string_view bytes, std::uint64_t& pixels_left) {
    return decode_by_host("JPEG", bytes, pixels_left);
}

Result<Image> decode_webp(std::string_view bytes, std::uint64_t& pixels_left) {
    return decode_by_host("WebP", bytes, pixels_left);
}

Result<std::string> compress_png(const Image& image, PngEffort /*effort*/) {
    return host_codecs.compress_png ? host_codecs.compress_png(image) : no_codec("PNG");
}

} // namespace crumple::assets
