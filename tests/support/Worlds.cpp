#include "support/Worlds.h"

#include <QFile>

#include <format>

namespace sf::test {
namespace {

using Bytes = std::expected<std::string, std::string>;

WorldPtr orStop(const std::expected<WorldPtr, Problem>& world)
{
    if (!world)
        qFatal("%s", world.error().text().c_str());
    return *world;
}

} // namespace

std::expected<WorldPtr, Problem> readFiles(const Files& files)
{
    return readWorld("world.toml", [&](const std::filesystem::path& path) -> Bytes {
        if (const auto found = files.find(path.generic_string()); found != files.end())
            return found->second;
        return std::unexpected("No such file");
    });
}

WorldPtr worldWith(const std::string& body, int size)
{
    const std::string head = std::format("format = 1\nname = 'Test'\nseed = 7\nsize = {}\n", size);
    return orStop(readFiles({{"world.toml", head + R"(
        [[place]]
        name = "start"
        at = [0, 0]
        [prefab.hut]
        priority = "structure"
        parts = [{ shape = "box", size = [4, 4, 4], colour = "#cc8844" }]
        [prefab.lamp]
        lamps = [{ at = [0, 3, 0] }]
        parts = [{ shape = "panel", size = [0.1, 3], colour = "#222222" }]
    )" + body}}));
}

std::string piece(std::string_view prefab, Vec2 at, std::string_view more)
{
    return std::format("\n[[piece]]\nprefab = '{}'\nat = [{}, {}]\n{}\n", prefab, at.x, at.y, more);
}

WorldPtr island()
{
    static const WorldPtr world =
        orStop(readWorld(SOURCE_FOLDER "/resources/worlds/island/world.toml",
                         [](const std::filesystem::path& path) -> Bytes {
                             QFile file(path);
                             if (!file.open(QIODevice::ReadOnly))
                                 return std::unexpected(file.errorString().toStdString());
                             return file.readAll().toStdString();
                         }));
    return world;
}

} // namespace sf::test
