#pragma once

#include "world/Listing.h"
#include "world/Splice.h"
#include "world/World.h"

namespace sf {

/// The newest version of the world format. `docs/worlds.md` describes it.
constexpr int kWorldFormat = 2;

constexpr std::size_t kLargestWorldFile = std::size_t{32} << 20;

/// Gives a file's bytes, or the reason why it cannot. It need not read more than one byte beyond
/// `gltf::kLargestFile`.
using FileReader = std::function<Result<std::string>(const FilePath&)>;

/// Where a world's parts come from.
struct WorldSources {
    FileReader read;
    gltf::ImageReader images;    ///< Without one, models have no textures.
    FilePath island;             ///< Its world.toml. If empty, no prefabs are borrowed.
    bool outsideAllowed = false; ///< Whether a world may name files outside its folder.
    WorldPtr earlier;            ///< Its models are used again if their files are the same.

    /// Plans an upgrade, which gives the world this id if it has none.
    std::optional<std::string> upgradeId;

    /// For an editor: the world's own files that are read from here, and not with `read`. The
    /// reading then has its `texts` and `listings`.
    std::optional<Texts> unsaved;
};

struct WorldReading {
    /// With errors, it holds what could be read, and is for checking only. It may then be null.
    WorldPtr world;
    std::vector<Problem> problems; ///< Errors first.

    /// If `upgradeId` is set: the edits that bring the files to the newest format. They pin the id
    /// of each piece whose look depends on it, so that the world still looks the same.
    std::vector<Splice> upgrade;

    Texts texts; ///< Of the TOML files and the tiles of paint.
    std::vector<Listing> listings;
    int format = 0;

    /// The world, or the first error.
    std::expected<WorldPtr, Problem> playable() const;
};

/// Reads a world with the files and models that it names. A table that is wrong is left out, and
/// reading goes on to find the other problems.
WorldReading readWorld(const FilePath& file, const WorldSources& sources);

} // namespace sf
