// The bodies of the libraries that come as headers.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

// Or it would look for vector headers that Debian leaves out of Emscripten.
#define XXH_HAS_INCLUDE(header) 0
#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>
