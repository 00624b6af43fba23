#include "base/Format.h"

std::string sf::formattedFrom(std::string_view format, std::format_args arguments)
{
    return std::vformat(format, arguments);
}
