#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The outside of a workspace file. Integers are little-endian.
//
//   8 bytes    "SNDCHECK"
//   4 bytes    the format
//   8 bytes    the length of the stored contents
//   8 bytes    their length unpacked
//   ...        the contents, as qCompress writes them
//   32 bytes   the SHA-256 of everything before
namespace soundcheck {

constexpr std::uint32_t workspaceFormat = 4;

/// Throws an InputError if the contents are past the limit, and so could not be opened again.
std::string packWorkspace(std::string_view contents, std::uint32_t format = workspaceFormat);
/// Checks the format, the lengths and the checksum before it unpacks. Throws an InputError.
std::string unpackWorkspace(std::string_view file);
/// Of a file that unpackWorkspace() has accepted.
std::uint32_t formatOfWorkspace(std::string_view file);

[[noreturn]] void refuseDamagedWorkspace(std::string_view reason);
[[noreturn]] void refuseNewerWorkspace(std::string_view reason);

} // namespace soundcheck
