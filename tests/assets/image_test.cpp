#include "assets/image.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <turbojpeg.h>
#include <webp/encode.h>

namespace crumple::test {
namespace {

using assets::decode_image;

/// Orange above, blue below.
Image flag() {
    Image image{16, 32};
    for (std::uint32_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        const std::uint8_t red = pixel < 256 ? 250 : 10;
        image.pixels.insert(image.pixels.end(), {red, 120, static_cast<std::uint8_t>(255 - red), 255});
    }
    return image;
}

std::string as_jpeg(const Image& image) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* data = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, image.pixels.data(), 16, 0, 32, TJPF_RGBA, &data, &size);
    std::string bytes(data, data + size);
    tj3Free(data);
    tj3Destroy(encoder);
    return bytes;
}

std::string as_webp(const Image& image) {
    std::uint8_t* data = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(image.pixels.data(), 16, 32, 16 * 4, &data);
    std::string bytes(data, data + size);
    WebPFree(data);
    return bytes;
}

TEST(Image, a_saved_png_loads_as_it_was) {
    const TempFolder folder;
    Image image = flag();
    image.pixels[3] = 7;
    must(save_png(image, folder / "new/flag.png"));
    EXPECT_EQ(must(assets::load_image(folder / "new/flag.png")), image);
}

TEST(Image, the_gamma_of_a_png_is_ignored) {
    constexpr std::size_t end_of_header = 33;
    constexpr std::size_t srgb_chunk_size = 13;
    const std::string linear_gamma("\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f", 16);
    std::string png = must(assets::encode_png(flag()));
    ASSERT_EQ(png.substr(end_of_header + 4, 4), "sRGB");
    EXPECT_EQ(must(decode_image(png.replace(end_of_header, srgb_chunk_size, linear_gamma))), flag());
}

TEST(Image, jpeg_and_webp_are_read_top_row_first) {
    const Image original = flag();
    EXPECT_EQ(must(decode_image(as_webp(original))), original);
    const Image lossy = must(decode_image(as_jpeg(original)));
    ASSERT_EQ(lossy.pixels.size(), original.pixels.size());
    EXPECT_TRUE(std::ranges::equal(lossy.pixels, original.pixels, [](int a, int b) { return std::abs(a - b) <= 2; }));
}

TEST(Image, broken_and_oversized_images_are_refused) {
    for (const std::string& bytes : {must(assets::encode_png(flag())), as_jpeg(flag()), as_webp(flag())}) {
        EXPECT_TRUE(refused(decode_image(bytes.substr(0, 30)), ErrorCode::model, "is broken"));
        std::uint64_t pixels_left = 1000;
        EXPECT_TRUE(decode_image(bytes, pixels_left));
        EXPECT_TRUE(refused(decode_image(bytes, pixels_left), ErrorCode::capacity, "only 488 more pixels"));
    }
    EXPECT_TRUE(refused(decode_image("GIF89a"), ErrorCode::model, "not PNG, JPEG or WebP"));
    EXPECT_TRUE(refused(assets::encode_png({2, 2, {1, 2, 3}}), ErrorCode::range, "needs 16 bytes, not 3"));
    EXPECT_TRUE(refused(assets::encode_png({}), ErrorCode::range, "not 0 by 0"));
}

} // namespace
} // namespace crumple::test
