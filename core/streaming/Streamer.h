#pragma once

#include "base/Jobs.h"
#include "streaming/StreamingRanges.h"
#include "world/WorldChange.h"

namespace sf {

/// How much streaming may do in one tick.
struct StreamingBudget {
    std::size_t bytes = 400'000; ///< Handed to the renderer. One unit always may be.
    std::size_t jobs = 12;       ///< With the worker at once. Few, so that their order stays fresh.

    /// For loading, and for runs that draw nothing.
    static StreamingBudget unlimited() { return {SIZE_MAX, JobRunner::kCapacity}; }
};

/// Builds what is near the player's way, and frees the rest. A tick looks only at what is in
/// range, whatever the size of the world, and allocates only when a build arrives.
class Streamer {
public:
    /// Room for this many is made at the start, and more when it is needed.
    static constexpr std::size_t kUsualUnits = 4096;

    struct Counters {
        int queued = 0;
        int building = 0;
        int built = 0;
        int rebuilding = 0; ///< Of those built.
        int piecesBuilt = 0;
        std::size_t bytes = 0;

        // In the last tick.
        int examined = 0;
        int arrived = 0;
        std::size_t arrivedBytes = 0;
        UnitKey largestArrival;

        // Since the start.
        int builds = 0;
        int drops = 0;
        int staleBuilds = 0;
        int changes = 0; ///< Ticks in which a unit came, went or changed its state.
    };

    /// A batch's past, which outlasts its unit and edits to the world.
    struct BatchRecord {
        int builds = 0;
        float buildMs = 0; ///< Of the last build.
        std::size_t bytes = 0;
    };

    /// `runner` and `meshes` must outlive the streamer.
    Streamer(WorldPtr world, JobRunner& runner, MeshStore& meshes);
    ~Streamer() { m_runner.abandonAll(); }
    Streamer(Streamer&&) = delete;

    void tick(Vec2 position, Vec2 velocity, const StreamingRanges& ranges,
              const StreamingBudget& budget);

    /// Keeps what is the same in the new world. Returns how many built units it will rebuild.
    int replaceWorld(BatchIndex batches, const WorldChange& change);

    /// Without merging each piece is a batch. A change rebuilds them all.
    void setMerging(bool merging);

    /// Forgets the detail levels last drawn, so that the next view is that of a player who arrives.
    void forgetDetail();

    /// Whether everything in range is built.
    bool settled() const
    {
        return m_counters.built > 0 &&
               m_counters.queued + m_counters.building + m_counters.rebuilding == 0;
    }

    /// Sorted by key. Valid until the next tick.
    std::span<Unit> units() { return m_units; }
    std::span<const Unit> units() const { return m_units; }
    Unit* find(UnitKey key) { return const_cast<Unit*>(std::as_const(*this).find(key)); }
    const Unit* find(UnitKey key) const;
    UnitState stateOf(UnitKey key) const;
    UnitState stateOfPiece(std::size_t piece) const
    {
        return stateOf(UnitKey::pieces(m_index.batchOf(piece)));
    }
    const BatchRecord& recordOf(std::size_t batch) const { return m_records[batch]; }

    /// A unit is built once `distanceTo` is within `buildDistance`.
    float distanceTo(UnitKey key) const;
    float buildDistance(UnitKey key) const;
    float dropDistance(UnitKey key) const;

    /// From the player to the look-ahead point.
    const Segment& way() const { return m_way; }
    const StreamingRanges& ranges() const { return m_ranges; }
    const World& world() const { return m_index.world(); }
    const BatchIndex& batchIndex() const { return m_index; }
    const Batch& batchOf(UnitKey key) const { return m_index.batch(key.batch()); }
    const Counters& counters() const { return m_counters; }

private:
    struct BuildJob final : Job {
        const BatchIndex* batchIndex = nullptr;
        UnitKey key;
        bool busy = false;
        UnitContents result;
        float buildMs = 0;

        void work() override;
    };

    int replaceBatchIndex(BatchIndex batchIndex, const WorldChange& change);
    void surveyWorld();
    void free(Unit& unit);
    void accept(Unit& unit, BuildJob& job);
    Unit queuedUnit(UnitKey key) const;
    void dropWhatIsFar();
    void queueWhatIsNear();
    bool want(UnitKey key);
    void wantTile(UnitKey tile);
    void handOver(std::size_t byteBudget);
    void startBuilds(std::size_t mostJobs);
    void recount();

    BatchIndex m_index;
    JobRunner& m_runner;
    MeshStore& m_meshes;
    float m_coverRange = 0;
    bool m_hasScatter = false;
    std::vector<BatchRecord> m_records;

    Segment m_way;
    StreamingRanges m_ranges;
    std::vector<Unit> m_units;
    std::size_t m_sorted = 0; ///< Of `m_units`, while new ones are being added after them.
    std::vector<Unit*> m_queue;
    std::array<BuildJob, JobRunner::kCapacity> m_jobs;
    std::vector<BuildJob*> m_busyJobs; ///< In the order they were started.
    Counters m_counters;
};

} // namespace sf
