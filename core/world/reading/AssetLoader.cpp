#include "world/reading/AssetLoader.h"

#include "base/Digest.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostProblems = 200;
constexpr std::size_t kMostModels = 1024;
constexpr std::size_t kMostModelTriangles = 4'000'000;

FilePath beside(const FilePath& file, std::string name)
{
    std::ranges::replace(name, '\\', '/');
    return (file.folder() / name).normal();
}

std::string outside(const std::string& name)
{
    return formatted("\"{}\" is outside the world's folder; move it in, or give --allow-outside",
                     name);
}

Seed fingerprintOf(Seed seed, std::string_view bytes)
{
    for (const unsigned char byte : bytes) {
        if (byte != '\r')
            seed = mixed(seed, byte);
    }
    return seed;
}

} // namespace

void AssetLoader::note(const Problem& problem)
{
    if (std::ranges::contains(m_result.problems, problem))
        return;
    if (m_result.problems.size() < kMostProblems)
        m_result.problems.push_back(problem);
    else if (problem.severity == Severity::Error)
        throw FatalParseError(problem.source, "{} (reading stopped here, after {} problems)",
                              problem.message, kMostProblems);
}

bool AssetLoader::mayRead(const FilePath& file, const FilePath& folder) const
{
    return m_sources.outsideAllowed || file.liesIn(folder);
}

FilePath AssetLoader::resolve(const TomlTable& table, Key key, const std::string& name,
                              const FilePath& folder) const
{
    FilePath file = beside(table.source().file, name);
    if (!mayRead(file, folder))
        table.refuse(key, outside(name));
    return file;
}

Result<std::string> AssetLoader::fetch(const FilePath& file)
{
    auto bytes = m_sources.read(file);
    if (bytes && bytes->size() > gltf::kLargestFile)
        return std::unexpected(formatted("a file may hold {} MiB", gltf::kLargestFile >> 20));
    return bytes;
}

Result<std::shared_ptr<const std::string>> AssetLoader::fetchEditable(const FilePath& file)
{
    const std::string name = file.text();
    if (lists() && m_sources.unsaved->contains(name))
        return m_result.texts[name] = m_sources.unsaved->at(name);
    return fetch(file).transform([&](std::string bytes) {
        auto text = std::make_shared<const std::string>(std::move(bytes));
        if (lists())
            m_result.texts[name] = text;
        return text;
    });
}

void AssetLoader::noteAccepted(const TomlTable& table, bool everything)
{
    for (const std::string& name :
         table.has("accept") ? table.texts("accept") : std::vector<std::string>()) {
        const std::optional<Concern> concern = choiceNamed<Concern>(kConcernNames, name);
        if (!concern)
            table.refuse("accept", "'accept' has \"{}\"; it must be one of {}", name,
                         listed(kConcernNames));
        m_accepted.add(*concern, everything ? Source() : table.source(),
                       everything ? 0 : table.lastLine());
    }
}

std::shared_ptr<const Heightmap> AssetLoader::heightmap(const TomlTable& table,
                                                        const FilePath& folder)
{
    const std::string name = table.text("file");
    const FilePath file = resolve(table, "file", name, folder);
    const std::string type = file.extension();
    const bool raw = sameName(type, ".raw") || sameName(type, ".r16");
    if (!raw && !sameName(type, ".png"))
        table.refuse("file", "\"{}\" is not a .png, .raw or .r16 file", name);
    using MapPtr = std::shared_ptr<const Heightmap>;
    const MapPtr earlier =
        m_sources.earlier ? m_sources.earlier->terrain.landform().relief.map : nullptr;
    const Result<MapPtr> map =
        fetch(file).and_then([&](const std::string& bytes) -> Result<MapPtr> {
            m_hash = chained(m_hash, sha256Of(bytes));
            if (earlier && earlier->digest() == Digest::of(bytes))
                return earlier;
            return Heightmap::read(bytes, raw).transform([](Heightmap read) {
                return std::make_shared<const Heightmap>(std::move(read));
            });
        });
    if (!map)
        table.refuse("file", "cannot read {}: {}", file.text(), map.error());
    m_fingerprint = mixed(m_fingerprint, (*map)->fingerprint());
    return *map;
}

Paint::TilePtr AssetLoader::paintTile(const TomlTable& table, Cell tile, const FilePath& folder)
{
    const FilePath file =
        resolve(table, "folder", table.text("folder") + '/' + PaintTile::fileNameOf(tile), folder);
    const Paint::TilePtr earlier =
        m_sources.earlier ? m_sources.earlier->terrain.paint().tile(tile) : nullptr;
    const Result<Paint::TilePtr> dabs =
        fetchEditable(file).and_then([&](const auto& bytes) -> Result<Paint::TilePtr> {
            m_fingerprint = fingerprintOf(m_fingerprint, *bytes);
            m_hash = chained(m_hash, sha256Of(*bytes));
            if (earlier && earlier->digest() == Digest::of(*bytes))
                return earlier;
            return PaintTile::read(*bytes).transform(
                [](PaintTile read) { return std::make_shared<const PaintTile>(std::move(read)); });
        });
    if (!dabs)
        table.refuse("tiles", "cannot read {}: {}", file.text(), dabs.error());
    return *dabs;
}

const toml::table& AssetLoader::parse(const FilePath& file, const Source& askedAt)
{
    const std::string name = file.text();
    const auto fetched = fetchEditable(file);
    if (!fetched)
        throw ParseError({askedAt, formatted("cannot read {}: {}", askedAt.line > 0 ? name : "it",
                                             fetched.error())});
    const std::shared_ptr<const std::string>& bytes = *fetched;
    if (bytes->size() > kLargestWorldFile)
        throw FatalParseError({name}, "a world file may hold {} MiB", kLargestWorldFile >> 20);
    m_fingerprint = fingerprintOf(m_fingerprint, *bytes);
    try {
        const toml::table& table = m_documents.emplace_back(toml::parse(*bytes, name));
        m_hash = chained(m_hash, hashOfToml(*bytes));
        return table;
    } catch (const toml::parse_error& error) {
        std::string message(error.description());
        if (message.contains("escape sequence"))
            message += "; write a path with / or in 'single quotes'";
        throw FatalParseError({name, static_cast<int>(error.source().begin.line)}, "{}", message);
    }
}

std::shared_ptr<const ImportedFile> AssetLoader::unchanged(const FilePath& file,
                                                           gltf::ImportMode as)
{
    if (!m_sources.earlier)
        return nullptr;
    const auto same = [&](const auto& read) {
        const auto bytes = fetch(read.first);
        return bytes && Digest::of(*bytes) == read.second;
    };
    for (const auto& earlier : m_sources.earlier->imports) {
        if (earlier->is(file, as) && std::ranges::all_of(earlier->files, same))
            return earlier;
    }
    return nullptr;
}

Result<ImportedFile> AssetLoader::importAnew(const FilePath& file, gltf::ImportMode as,
                                             const FilePath& folder)
{
    ImportedFile import{as};
    // By name, since which are read first, and how often, depends on whether pictures are decoded.
    std::map<std::string, WorldHash> named;
    const auto read = [&](const FilePath& path) {
        return fetch(path).transform([&](std::string bytes) {
            import.files.emplace_back(path, Digest::of(bytes));
            return bytes;
        });
    };
    const auto neighbours = [&](const std::string& name) -> Result<std::string> {
        const FilePath path = beside(file, name);
        if (!mayRead(path, folder))
            return std::unexpected(outside(name));
        Result<std::string> bytes = read(path);
        if (!bytes)
            return std::unexpected(formatted("it needs {}: {}", path.text(), bytes.error()));
        named[name] = sha256Of(*bytes);
        return bytes;
    };
    return read(file)
        .and_then([&](const std::string& bytes) {
            import.fingerprint = fingerprintOf(0, bytes);
            import.hash = hashOfModel(bytes);
            return gltf::importFile(bytes, as, neighbours, m_sources.images);
        })
        .transform([&](gltf::Imported contents) {
            import.contents = std::move(contents);
            for (const WorldHash& part : named | std::views::values)
                import.hash = chained(import.hash, part);
            return import;
        });
}

const gltf::Imported& AssetLoader::import(const TomlTable& table, gltf::ImportMode as,
                                          const FilePath& folder)
{
    const std::string name = table.text("model");
    const FilePath file = resolve(table, "model", name, folder);
    for (const std::shared_ptr<const ImportedFile>& known : m_imports) {
        if (known->is(file, as) ||
            (as == gltf::ImportMode::OneModel && known->is(file, gltf::ImportMode::Rigged)))
            return known->contents;
    }
    if (const std::string type = file.extension();
        !sameName(type, ".glb") && !sameName(type, ".gltf"))
        table.refuse("model", "\"{}\" is not a .glb or .gltf file", name);
    if (m_imports.size() == kMostModels || m_triangles > kMostModelTriangles)
        throw FatalParseError(table.sourceOf("model"),
                              "a world may have {} model files, with {} triangles in all",
                              kMostModels, kMostModelTriangles);
    std::shared_ptr<const ImportedFile> import = unchanged(file, as);
    if (!import) {
        auto anew = importAnew(file, as, folder);
        if (!anew)
            table.refuse("model", "cannot read {}: {}", file.text(), anew.error());
        import = std::make_shared<ImportedFile>(std::move(*anew));
    }
    if (!import->contents.ignored.empty())
        note({table.sourceOf("model"),
              formatted("ignored in {}: {}", name, listed(import->contents.ignored)),
              Severity::Warning, Concern::Ignored});
    std::set<ModelPtr> counted;
    for (const gltf::Imported::Object& object : import->contents.objects)
        m_triangles += counted.insert(object.model).second ? object.model->triangles : 0;
    m_fingerprint = mixed(m_fingerprint, import->fingerprint);
    m_hash = chained(m_hash, import->hash);
    return m_imports.emplace_back(std::move(import))->contents;
}

} // namespace sf::reading
