#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/WorldPack.h"

#include <zlib.h>

namespace sf::test {
namespace {

const std::string kTexturedModel =
    R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "../skins/skin.png"}],
    "buffers": [{"uri": "corners.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}]})";

MemoryFiles filesToPack()
{
    const auto corners =
        std::bit_cast<std::array<char, 36>>(std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 1, 0});
    return {{"world.toml", "include = ['more/sign.toml']\n" +
                               textWith(piece("sign", {3, 3}) + piece("cottage", {20, 20}), 256)},
            {"more/sign.toml", "[prefab.sign]\nmodel = '../models/sign.gltf'\n"},
            {"models/sign.gltf", kTexturedModel},
            {"models/corners.bin", std::string(corners.begin(), corners.end())},
            {"skins/skin.png", std::string(16, 'a')},
            {"notes.txt", "Not part of it"}};
}

Result<std::pair<WorldPack, WorldPtr>> packOf(const MemoryFiles& files,
                                              const std::string& main = "world.toml",
                                              bool outsideAllowed = false)
{
    const std::string island = SOURCE_FOLDER "/resources/worlds/island/";
    const auto read = [&](const FilePath& path) -> Result<std::string> {
        if (path.text().starts_with(island))
            return fileText(path.text());
        const auto found = files.find(path.text());
        return found == files.end() ? std::unexpected("No such file")
                                    : Result<std::string>(found->second);
    };
    return WorldPack::of(
        main, {.read = read, .island = island + "world.toml", .outsideAllowed = outsideAllowed});
}

struct Forged {
    std::string name;
    std::string contents;
    std::optional<std::uint32_t> claimedSize;
};

/// Written from docs/protocol.md. The first is the main file.
std::string forged(const std::vector<Forged>& files, std::uint32_t format = 1)
{
    const auto word = [](std::size_t number) {
        return std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number)) |
               std::ranges::to<std::string>();
    };
    std::string body = word(files.front().name.size()) + files.front().name;
    for (const auto& [name, contents, claimedSize] : files) {
        const std::string deflated =
            qCompress(QByteArray::fromStdString(contents)).mid(4).toStdString();
        for (const std::string& field :
             {word(name.size()), name, word(claimedSize.value_or(contents.size())),
              word(deflated.size()), deflated})
            body += field;
    }
    return "SFWORLD\n" + word(format) +
           word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size())) + body;
}

std::string faultOf(const std::string& bytes)
{
    const Result<WorldPack> pack = WorldPack::read(bytes);
    return pack ? pack->open("pack").playable().transform_error(&Problem::text).error_or("")
                : pack.error();
}

} // namespace

class WorldPackTest : public QObject {
    Q_OBJECT

private slots:
    void itHoldsAllThatTheWorldNamesAndNoMore()
    {
        const auto [pack, world] = packOf(filesToPack()).value();
        const std::string bytes = pack.bytes();
        QCOMPARE(bytes.size(), pack.size());
        QVERIFY(bytes.contains("world/skins/skin.png") && bytes.contains("island/world.toml") &&
                !bytes.contains("notes"));
        const WorldPtr opened = WorldPack::read(bytes).value().open("any/where").playable().value();
        QCOMPARE(opened->pieces.size(), 2U);
        // With or without its pictures decoded.
        QVERIFY(opened->hash == world->hash &&
                opened->hash == readFiles(filesToPack()).value()->hash);
        QCOMPARE(opened->fingerprint, world->fingerprint);
    }

    void theIslandAndAWorldThatReadsOutsideItsFolderPackToo()
    {
        const std::string main = SOURCE_FOLDER "/resources/worlds/island/world.toml";
        QVERIFY(packOf({}, main).value().first.open("pack").playable().value()->hash ==
                island()->hash);

        MemoryFiles files{{"a/b/world.toml", "include = ['../shared.toml']\n" + textWith("")},
                          {"a/shared.toml", ""},
                          {"/x.toml", ""}};
        QVERIFY(!packOf(files, "a/b/world.toml"));
        QVERIFY(packOf(files, "a/b/world.toml", true).value().first.open("pack").playable());
        files["a/shared.toml"] = "include = ['/x.toml']";
        QVERIFY(packOf(files, "a/b/world.toml", true).error().contains("absolute path"));
    }

    void commentsAndLineEndsMakeNoOtherWorldAndATextureDoes()
    {
        const auto hashWith = [](const std::string& file,
                                 const std::function<QString(QString)>& change) {
            MemoryFiles files = filesToPack();
            files[file] = change(QString::fromLatin1(files[file])).toLatin1().toStdString();
            return readFiles(files).value()->hash;
        };
        const WorldHash plain = readFiles(filesToPack()).value()->hash;
        const auto windows = [](QString text) { return text.replace("\n", "\r\n"); };
        QVERIFY(hashWith("world.toml", windows) == plain &&
                hashWith("models/sign.gltf", windows) == plain);
        QVERIFY(hashWith("world.toml", [](QString text) {
                    return QString::fromLatin1("\xEF\xBB\xBF# It's \"mine\"\n") +
                           text.replace("\n", "  # A 'note\n\n\t") + "#";
                }) == plain);
        QVERIFY(hashWith("world.toml",
                         [](QString text) { return text.replace("#cc8844", "#cc8845"); }) != plain);
        QVERIFY(hashWith("skins/skin.png", [](QString text) { return text.replace(0, 1, 'b'); }) !=
                plain);
        QVERIFY(hashWith("models/corners.bin",
                         [](QString text) { return text.replace(0, 1, '\1'); }) != plain);

        for (const char* start :
             {R"(a = "\" )", R"(a = 'x\' b = ')", "a = '''x\n", R"(a = """x"""" b = ")"})
            QVERIFY2(hashOfToml(std::string(start) + "#1") != hashOfToml(std::string(start) + "#2"),
                     start);
    }

    void aPatchHoldsOnlyWhatHasChanged()
    {
        MemoryFiles files = filesToPack();
        const WorldPack before = packOf(files).value().first;
        files["world.toml"] += piece("hut", {-9, 9});
        const WorldPack after = packOf(files).value().first;
        const std::string patch = after.bytes(&before);
        QCOMPARE_LT(patch.size(), after.size() / 10);
        const WorldPack cached = WorldPack::read(before.bytes()).value();
        QCOMPARE(WorldPack::read(patch, &cached).value().bytes(), after.bytes());
        QVERIFY(WorldPack::read(patch).error().contains("leaves out"));
    }

    void oneThatIsDamagedAnywhereIsRefused()
    {
        const std::string whole = forged({{"world/world.toml", textWith("")}});
        QCOMPARE(faultOf(whole), "");
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string flipped = whole;
            flipped[at] ^= 4;
            QVERIFY(!WorldPack::read(flipped) && !WorldPack::read(whole.substr(0, at)));
        }
    }

    void oneThatIsHostileIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& bytes, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        const Forged sound{"world/world.toml", textWith("")};
        for (const char* name : {"../x", "/etc/x", "world/../../x", "world//x", "world\\..\\x",
                                 "world/", "C:/x", ":/x"})
            row(name, forged({sound, {name, "x"}}), "outside itself");
        for (const char* name :
             {"../../CMakeLists.txt", SOURCE_FOLDER "/tests/biome.json", ":/worlds/blank.toml"})
            row(QByteArray("includes ").append(name).constData(),
                forged({{sound.name, formatted("include = ['{}']\n{}", name, sound.contents)}}),
                "does not hold it");
        row("twice", forged({sound, sound}), "twice");
        row("newer", forged({sound}, 2), "a newer Steadyframe");
        row("bomb", forged({sound, {"world/big", "x", 4'000'000'000}}), "512 MiB");
        row("longer than it says", forged({{sound.name, sound.contents, 9}}), "damaged");
        row("shorter than it says", forged({{sound.name, sound.contents, 400'000'000}}), "damaged");
    }

    void oneThatIsHostileIsRefusedWithItsCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const auto fault = QString::fromStdString(faultOf(bytes.toStdString()));
        QVERIFY2(fault.contains(cause), qPrintable(fault));
    }
};

const Suite kWorldPackSuite = Suite::of<WorldPackTest>();

} // namespace sf::test

#include "tst_WorldPack.moc"
