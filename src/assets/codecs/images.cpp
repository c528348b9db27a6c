#include "assets/codecs/images.hpp"

#include "core/error.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

namespace crumple::assets {
namespace {

constexpr int channels = 4;

const std::uint8_t* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

Result<Image> blank_image(std::uint32_t width, std::uint32_t height, std::uint64_t& pixels_left) {
    const std::uint64_t pixels = std::uint64_t{width} * height;
    if (width > max_image_side || height > max_image_side) {
        return fail(ErrorCode::capacity, "", "the image is {} by {}, and the limit is {} a side; scale it down", width,
                    height, max_image_side);
    }
    if (pixels > pixels_left) {
        return fail(ErrorCode::capacity, "",
                    "the image is {} by {}, and only {} more pixels are allowed; scale it down", width, height,
                    pixels_left);
    }
    pixels_left -= pixels;
    return Image{width, height, std::vector<std::uint8_t>(pixels * channels)};
}

Error broken(std::string_view format, std::string_view cause) {
    return fail(ErrorCode::model, "", "the {} image is broken ({}); save it again", format, cause);
}

/// libpng would obey these chunks, and so bend the vectors of a normal map.
std::string without_color_space(std::string_view png) {
    constexpr std::size_t chunk_overhead = 12; // Length, type and checksum.
    std::string kept(png_signature);
    png.remove_prefix(png_signature.size());
    while (png.size() >= chunk_overhead) {
        const std::string_view chunk = png.substr(0, chunk_overhead + png_get_uint_32(unsigned_data(png)));
        const std::string_view type = chunk.substr(4, 4);
        if (type != "gAMA" && type != "cHRM" && type != "iCCP" && type != "cICP") {
            kept += chunk;
        }
        png.remove_prefix(chunk.size());
    }
    return kept;
}

} // namespace

Result<Image> decode_png(std::string_view bytes, std::uint64_t& pixels_left) {
    const std::string plain = without_color_space(bytes);
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, void (*)(png_image*)> release(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, plain.data(), plain.size()) == 0) {
        return broken("PNG", png.message);
    }
    CRUMPLE_TRY_ASSIGN(Image image, blank_image(png.width, png.height, pixels_left));
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        return broken("PNG", png.message);
    }
    return image;
}

Result<Image> decode_jpeg(std::string_view bytes, std::uint64_t& pixels_left) {
    constexpr int max_scans = 500; // Real progressive files have about ten, and each takes a pass over the image.
    const std::unique_ptr<void, void (*)(void*)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = decoder.get();
    // A mere warning, such as for stray bytes between segments, leaves the picture usable.
    const auto failed = [&](int status) { return status != 0 && tj3GetErrorCode(jpeg) == TJERR_FATAL; };
    if (!decoder || tj3Set(jpeg, TJPARAM_SCANLIMIT, max_scans) != 0 ||
        failed(tj3DecompressHeader(jpeg, unsigned_data(bytes), bytes.size()))) {
        return broken("JPEG", tj3GetErrorStr(jpeg));
    }
    const int width = tj3Get(jpeg, TJPARAM_JPEGWIDTH);
    const int height = tj3Get(jpeg, TJPARAM_JPEGHEIGHT);
    if (width <= 0 || height <= 0) {
        return broken("JPEG", "it has no size");
    }
    CRUMPLE_TRY_ASSIGN(Image image, blank_image(width, height, pixels_left));
    if (failed(tj3Decompress8(jpeg, unsigned_data(bytes), bytes.size(), image.pixels.data(), 0, TJPF_RGBA))) {
        return broken("JPEG", tj3GetErrorStr(jpeg));
    }
    return image;
}

Result<Image> decode_webp(std::string_view bytes, std::uint64_t& pixels_left) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(unsigned_data(bytes), bytes.size(), &width, &height) == 0) {
        return broken("WebP", "its header cannot be read");
    }
    CRUMPLE_TRY_ASSIGN(Image image, blank_image(width, height, pixels_left));
    if (WebPDecodeRGBAInto(unsigned_data(bytes), bytes.size(), image.pixels.data(), image.pixels.size(),
                           width * channels) == nullptr) {
        return broken("WebP", "its pixels cannot be read");
    }
    return image;
}

Result<std::string> compress_png(const Image& image, PngEffort effort) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.width,
                  .height = image.height,
                  .format = PNG_FORMAT_RGBA,
                  .flags = effort == PngEffort::fast ? PNG_IMAGE_FLAG_FAST : 0U};
    // Deflate and PNG's chunks add far less than this to pixels that do not compress.
    png_alloc_size_t size = image.pixels.size() + image.pixels.size() / 4 + image.height + 1024;
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        return fail(ErrorCode::model, "", "cannot encode the image: {}", std::string_view(png.message));
    }
    bytes.resize(size);
    return bytes;
}

} // namespace crumple::assets
