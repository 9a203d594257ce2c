// Takes the deformable bodies of one island through a step, with the rigid bodies that touch or hold them.
//
// They divide each of the island's shortest rigid substeps further, as finely as their elements need at that moment.
// Contacts are sought as if every point would keep to a straight path. Before any point strays from its path by more
// than the margin of that search, its body is searched again, so nothing passes unseen at any speed. So is a pair that
// slides further than its search looked ahead.
#pragma once

#include "solver/anchor_solver.hpp"
#include "solver/surface_pair.hpp"

namespace sinew {

/// Holds only scratch space. Its stages pair with those of `GroupSolver::solve`.
class DeformableSolver {
public:
    void begin(SolverBodies& bodies, const IslandBuilder& islands, const Island& island);
    /// Finds the contacts, and warm starts the rigid bodies. `substep` is the island's shortest.
    void prepare(const Substep& substep);
    /// Between the rigid bodies' solve and their move.
    void advance(const Substep& substep);
    /// After that move.
    void finishSubstep(const Substep& substep) const;
    /// After the rigid bodies have been stored.
    void store(const Substep& substep);

private:
    /// What the last search took for granted of a body.
    struct Forecast {
        float margin = 0;     ///< m
        float deviation = 0;  ///< m, the farthest that it has strayed from its present path
        float worst = 0;      ///< m, the farthest that it has strayed in this step
        bool stale = true;
    };
    struct Member {
        SolverDeformable solver;
        Forecast forecast;
        NodePaths paths;
        std::vector<Float4> deviations;
        glm::vec3 angularImpulse{0};  ///< N m s, for the next substep
        float loadRate = 0;           ///< Hz that its contacts needed in the last substep
        float searchRate = 0;         ///< Hz at which its pairs' searches expire
        bool needsSurface = false;
        int disturbedPass = 0;  ///< The last in which its contacts changed much.
    };
    struct Partner {
        RigidPartner rigid;
        Forecast forecast{};
        SpatialVector offset{};    ///< Its displacement and turn are expected to be this + `velocity` t.
        SpatialVector velocity{};  ///< m/s and rad/s
        bool isAnchor = false;
    };
    struct Pair {
        SurfacePair contacts;
        Member* a = nullptr;
        Member* b = nullptr;
        Partner* rigid = nullptr;
        float searchTime = 0;  ///< s into the step
        float lifetime = 0;    ///< s, of that search
        bool expired = false;
    };

    void addAnchors(Deformable& deformable);
    void addPairs(std::span<const BodyPair> couplings);
    void addPair(Member& a, Member* b, Partner* rigid);
    Member* memberOf(std::uint32_t body);
    Partner* partnerOf(std::uint32_t body);
    template <class Work>
    void forEachMember(const Work& work);

    [[nodiscard]] float chooseRate(float lastTime);
    void takeSubstep(float time);
    void solveContacts(float time);
    bool findStale(float time);
    void renewForecasts();
    void searchStalePairs(bool hasMoved);

    const StepContext* context_ = nullptr;
    ParallelFor loops_;
    std::vector<Member> memberPool_;
    std::span<Member> members_;      ///< In order of their bodies.
    std::vector<Partner> partners_;  ///< Likewise.
    std::vector<AnchorSolver> anchors_;
    std::vector<HungLoad> loads_;
    std::vector<Pair> pairPool_;
    std::span<Pair> pairs_;
    std::vector<Pair*> stalePairs_;
    std::vector<std::uint32_t> others_;
    float now_ = 0;  ///< s into the step
};

}  // namespace sinew
