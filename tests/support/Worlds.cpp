#include "support/Worlds.h"
#include "base/Format.h"

#include <QFile>
#include <QRegularExpression>

namespace sf::test {
namespace {

using Bytes = std::expected<std::string, std::string>;

const std::string kIslandFolder = SOURCE_FOLDER "/resources/worlds/island/";

Bytes fromDisk(const FilePath& path)
{
    QFile file(path.system());
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(file.errorString().toStdString());
    return file.readAll().toStdString();
}

WorldPtr orStop(const std::expected<WorldPtr, Problem>& world)
{
    if (!world)
        qFatal("%s", world.error().text().c_str());
    return *world;
}

} // namespace

WorldReading readAll(const MemoryFiles& files, WorldSources supply)
{
    supply.read = [&](const FilePath& path) -> Bytes {
        if (const auto found = files.find(path.text()); found != files.end())
            return found->second;
        return path.text().starts_with(kIslandFolder) ? fromDisk(path)
                                                      : std::unexpected("No such file");
    };
    supply.images = [](std::string_view bytes) -> std::expected<Image, std::string> {
        Image image{static_cast<int>(std::sqrt(bytes.size() / 4))};
        const auto pixels = bytes | std::views::chunk(4);
        for (const auto pixel : pixels | std::views::take(image.side * image.side))
            image.pixels.emplace_back(pixel[0], pixel[1], pixel[2], pixel[3]);
        return image;
    };
    supply.island = kIslandFolder + "world.toml";
    return readWorld("world.toml", supply);
}

std::expected<WorldPtr, Problem> readFiles(const MemoryFiles& files)
{
    return readAll(files).playable();
}

std::string textWith(const std::string& body, int size)
{
    return formatted("format = 1\nname = 'Test'\nseed = 7\nsize = {}\n", size) + R"(
        [[place]]
        name = "start"
        at = [0, 0]
        [prefab.hut]
        priority = "structure"
        parts = [{ shape = "box", size = [4, 4, 4], colour = "#cc8844" }]
        [prefab.lamp]
        lamps = [{ at = [0, 3, 0] }]
        parts = [{ shape = "panel", size = [0.1, 3], colour = "#222222" }]
    )" + body;
}

WorldPtr worldWith(const std::string& body, int size, MemoryFiles others)
{
    others["world.toml"] = textWith(body, size);
    return orStop(readFiles(others));
}

std::string piece(std::string_view prefab, Vec2 at, std::string_view more)
{
    return formatted("\n[[piece]]\nprefab = '{}'\nat = [{}, {}]\n{}\n", prefab, at.x, at.y, more);
}

std::string chessTable()
{
    return "\n[prefab.table]\nseats = [{ at = [0, 0.5, 1], turn = 180 }, { at = [0, 0.5, -1] }]\n"
           "parts = [{ shape = 'box', size = [1.3, 0.75, 1.1], colour = '#336633' }]\n"
           "[[chess]]\nat = [0, -1.8]\nabove = 0.75" +
           piece("table", {0, -1.8F});
}

std::optional<std::string> outsideFile(const std::string& name)
{
    const std::string path = SOURCE_FOLDER "/../shared/data/" + name;
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string fileText(const std::string& path)
{
    return fromDisk(path).value_or("");
}

MemoryFiles examplesOf(const std::string& page)
{
    static const QRegularExpression example("```toml\n(.*?)```",
                                            QRegularExpression::DotMatchesEverythingOption);
    MemoryFiles files{{"models/worm.gltf", fileText(SOURCE_FOLDER "/tests/models/worm.gltf")}};
    const QString text = QString::fromStdString(fileText(SOURCE_FOLDER "/docs/" + page));
    for (const auto& match : example.globalMatch(text))
        files["world.toml"] += match.captured(1).toStdString();
    return files;
}

MemoryFiles castleTown()
{
    const std::optional<std::string> folder = outsideFile("models");
    if (!folder)
        return {};
    MemoryFiles files{{"world.toml", fileText(SOURCE_FOLDER "/tests/worlds/castle-town.toml")}};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder))
        files["models/" + FilePath(entry.path().native()).relativeTo(*folder).text()] =
            fileText(entry.path());
    return files;
}

WorldPtr worldAt(const std::string& path)
{
    return orStop(
        readWorld(path, {.read = fromDisk, .island = kIslandFolder + "world.toml"}).playable());
}

WorldPtr island()
{
    static const WorldPtr world =
        orStop(readWorld(kIslandFolder + "world.toml", {fromDisk}).playable());
    return world;
}

} // namespace sf::test
