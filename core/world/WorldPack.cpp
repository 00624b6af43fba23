#include "world/WorldPack.h"

#include <cstring>
#include <zlib.h>

namespace sf {
namespace {

constexpr std::size_t kLongestPackedName = 1024;

void appendWord(std::string& bytes, std::size_t number)
{
    bytes.append_range(std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number)));
}

void appendCounted(std::string& bytes, std::string_view text)
{
    appendWord(bytes, text.size());
    bytes += text;
}

std::uint32_t checksumOf(std::string_view bytes)
{
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// Whatever fails throws an `Error`.
struct PackCursor {
    std::string_view left;

    std::string_view take(std::size_t count)
    {
        if (count > left.size())
            throw Error("it is cut short");
        return std::exchange(left, left.substr(count)).substr(0, count);
    }

    std::uint32_t word()
    {
        std::uint32_t number = 0;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    std::string_view counted() { return take(word()); }

    std::string name()
    {
        const std::string_view text = counted();
        const auto unsafe = [](unsigned char it) { return it < ' ' || it == '\\' || it == 127; };
        const auto leadsOut = [](const auto& part) {
            const std::string_view step(part);
            return step.empty() || step == "." || step == "..";
        };
        if (text.size() > kLongestPackedName || std::ranges::any_of(text, unsafe) ||
            !(text.starts_with("world/") || text.starts_with("island/")) ||
            std::ranges::any_of(text | std::views::split('/'), leadsOut))
            throw Error("it names a file outside itself");
        return std::string(text);
    }
};

FilePath wholePathOf(const FilePath& path)
{
    return path.absolute().normal();
}

} // namespace

Result<std::pair<WorldPack, WorldPtr>> WorldPack::of(const FilePath& file, WorldSources sources,
                                                     const WorldPack* earlier)
{
    std::map<FilePath, std::string> named;
    const Texts unsaved = std::exchange(sources.unsaved, {}).value_or(Texts());
    sources.read = [&, read = sources.read](const FilePath& path) {
        const auto edited = unsaved.find(path.text());
        return (edited == unsaved.end() ? read(path) : *edited->second)
            .transform([&](std::string bytes) { return named[path] = std::move(bytes); });
    };
    const auto world = readWorld(file, sources).playable();
    if (!world)
        return std::unexpected(world.error().text());

    const FilePath island = wholePathOf(sources.island / ".." / "x").folder();
    const auto borrowed = [&](const auto& path) {
        return !sources.island.empty() && path.liesIn(island);
    };
    FilePath folder = wholePathOf(file).folder();
    for (const FilePath& path : named | std::views::keys) {
        while (!borrowed(path) && !path.liesIn(folder) && !folder.isRoot())
            folder = folder.folder();
    }
    const auto nameOf = [&](const FilePath& path) {
        return (borrowed(path) ? "island" / wholePathOf(path).relativeTo(island)
                               : "world" / wholePathOf(path).relativeTo(folder))
            .text();
    };
    WorldPack pack;
    pack.m_main = nameOf(file);
    for (const auto& [path, contents] : named)
        pack.add(nameOf(path), contents, earlier);
    // It must pass whatever its readers will ask of it.
    if (const Result<WorldPack> sound = read(pack.bytes()); !sound)
        return std::unexpected(sound.error());
    if (sources.outsideAllowed && !pack.open("pack").playable())
        return std::unexpected(
            "it names a file by an absolute path; name it by one from its folder");
    return std::pair(std::move(pack), *world);
}

void WorldPack::add(const std::string& name, const std::string& contents, const WorldPack* earlier)
{
    const WorldHash hash = sha256Of(contents);
    if (const File* same = earlier ? earlier->find(name) : nullptr; same && same->hash == hash) {
        m_files[name] = *same;
        return;
    }
    uLongf size = compressBound(contents.size());
    std::string deflated(size, '\0');
    compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
             reinterpret_cast<const Bytef*>(contents.data()), contents.size());
    m_files[name] = {static_cast<std::uint32_t>(contents.size()),
                     std::make_shared<const std::string>(deflated, 0, size), hash};
}

Result<WorldPack> WorldPack::read(std::string_view bytes, const WorldPack* base)
{
    return attempt([&] {
        if (bytes.size() > kLargest)
            throw Error(formatted("a packed world may take {} MiB", kLargest >> 20));
        PackCursor cursor{bytes};
        if (cursor.take(kMagic.size()) != kMagic)
            throw Error("it is not a packed world");
        if (cursor.word() != kFormat)
            throw Error("a newer Steadyframe packed it");
        if (const std::uint32_t checksum = cursor.word(); checksum != checksumOf(cursor.left))
            throw Error("it is damaged or cut short");
        WorldPack pack;
        pack.m_main = cursor.name();
        for (std::size_t unpacked = 0; !cursor.left.empty();) {
            const std::string name = cursor.name();
            File file{cursor.word(), std::make_shared<const std::string>(cursor.counted())};
            const File* known = base ? base->find(name) : nullptr;
            if (file.deflated->empty() && !known)
                throw Error(formatted("it leaves out {}", name));
            file = file.deflated->empty() ? *known : file;
            unpacked += file.size;
            if (unpacked > kLargestUnpacked || pack.m_files.size() == kMostFiles)
                throw Error(formatted("a packed world may hold {} files, of {} MiB in all",
                                      kMostFiles, kLargestUnpacked >> 20));
            if (!pack.m_files.emplace(name, file).second)
                throw Error(formatted("it holds {} twice", name));
        }
        if (pack.size() > kLargest)
            throw Error(formatted("a packed world may take {} MiB", kLargest >> 20));
        return pack;
    });
}

std::string WorldPack::bytes(const WorldPack* base) const
{
    std::string body;
    appendCounted(body, m_main);
    for (const auto& [name, file] : m_files) {
        const File* known = base ? base->find(name) : nullptr;
        appendCounted(body, name);
        appendWord(body, file.size);
        appendCounted(body, known && file.hash && known->hash == file.hash
                                ? std::string_view()
                                : std::string_view(*file.deflated));
    }
    std::string head(kMagic);
    appendWord(head, kFormat);
    appendWord(head, checksumOf(body));
    return head + body;
}

std::size_t WorldPack::size() const
{
    constexpr std::size_t kThreeWords = 12;
    std::size_t size = kMagic.size() + kThreeWords + m_main.size();
    for (const auto& [name, file] : m_files)
        size += kThreeWords + name.size() + file.deflated->size();
    return size;
}

const WorldPack::File* WorldPack::find(const std::string& name) const
{
    const auto found = m_files.find(name);
    return found == m_files.end() ? nullptr : &found->second;
}

Result<std::string> WorldPack::contentsOf(const std::string& name) const
{
    const File* file = find(name);
    if (!file)
        return std::unexpected("the packed world does not hold it");
    // Deflate shrinks nothing by more than this, so a larger claim is false and gets no memory.
    constexpr std::size_t kBestRatio = 1040;
    std::string contents(std::min<std::size_t>(file->size, file->deflated->size() * kBestRatio), 0);
    uLongf size = contents.size();
    if (uncompress(reinterpret_cast<Bytef*>(contents.data()), &size,
                   reinterpret_cast<const Bytef*>(file->deflated->data()),
                   file->deflated->size()) != Z_OK ||
        size != file->size)
        return std::unexpected("it is damaged");
    return contents;
}

WorldReading WorldPack::open(const FilePath& path, WorldSources sources) const
{
    const FilePath root = path.normal();
    // Many models may name one large file, which would otherwise be inflated without end.
    std::size_t inflated = 0;
    const auto read = [&](const FilePath& file) -> Result<std::string> {
        if (inflated > 4 * kLargestUnpacked)
            return std::unexpected("the packed world names its files too often");
        return contentsOf(file.relativeTo(root).text()).transform([&](std::string bytes) {
            inflated += bytes.size();
            return bytes;
        });
    };
    return readWorld(root / m_main, {.read = read,
                                     .images = std::move(sources.images),
                                     .island = root / "island/world.toml",
                                     .outsideAllowed = true,
                                     .earlier = std::move(sources.earlier),
                                     .unsaved = std::move(sources.unsaved)});
}

} // namespace sf
