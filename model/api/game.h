#pragma once

#include "model/api/model.h"
#include "model/knobs/preset.h"

#include <mutex>
#include <span>
#include <typeindex>

namespace soundcheck {

/// A word that a newcomer cannot guess.
struct Term {
    const char* name;
    /// A regular expression for the whole words by which a text mentions it, in any case.
    const char* mentions;
    const char* meaning;
    const char* page; ///< The page of the manual that says more.
};

/// The game's own names for things that every game has.
struct GameWords {
    std::string player = "player"; ///< Who is followed on the map.
    std::string thing = "thing";   ///< Whatever else moves there.
    /// They are explained before the workbench's own, and in place of any with the same name.
    std::vector<Term> terms;
};

/// A game, as the workbench sees it. It is filled in once, and then only read, from any thread.
/// Nothing outside a game asks which one it has: ask what it can do.
class Game {
public:
    Game() = default;
    Game& operator=(const Game&) = delete;

    std::string name;
    GameWords words;
    std::shared_ptr<const Registry> registry;
    /// They all play the same presets. The default is first.
    std::vector<const Model*> models;
    /// The one that plays the real rules, if quicker models stand in for it.
    const Model* authority = nullptr;
    /// The authority's player that each of the quicker models' players stands for, by id.
    std::map<std::string, std::string> authorityPlayers;

    /// The rule versions, oldest first, and then any candidates. `current` is among them.
    std::vector<Preset> presets;
    std::size_t versionCount = 0;
    /// What a new workspace sets beside `current`, so that there is a verdict to read.
    Preset openingCandidate;
    /// The text of each bundled goals file, by its name.
    std::map<std::string, std::string> goals;

    /// The file that says how to start it, if it is not built in.
    std::string manifest;
    /// What a workspace or a part must hold for its results to be read without that file.
    std::string savedForm;
    /// The same for games that describe themselves alike, wherever they are,
    std::string selfDescription;
    /// and for those that are made of the same files too.
    std::string identity;
    std::vector<std::string> files; ///< Those files, if it has been started.

    /// Changes whenever anything that its runs depend on may have, the program aside. With none,
    /// its runs are not kept on disk.
    std::string provenance;
    /// The command and options that set up one of its starting states, ready for a shell.
    std::function<std::vector<std::string>(const StartingState&)> commandFor;

    /// The designer's own, which its models have among their metrics if they can work them out.
    std::vector<OwnMeasure> measures;

    const Model& addModel(std::unique_ptr<const Model> model);
    /// These ignore letter case.
    const Model* findModel(std::string_view id) const;
    /// Throws an InputError that lists the choices.
    const Model& model(std::string_view id) const;
    const Preset* findPreset(std::string_view presetName) const;
    /// Throws an InputError if there is none.
    const Preset& preset(std::string_view presetName) const;
    std::vector<Preset> versions() const;
    std::vector<ModelDescription> descriptions() const;

    using ModelWrapper = std::function<std::unique_ptr<const Model>(const Model&, const Game&)>;
    /// The same game with these measures in place of its own: see measuredGame(). It is made once,
    /// and lives as long as the original.
    const Game& withMeasures(const std::vector<OwnMeasure>& own, const ModelWrapper& wrap) const;
    /// The game with no measures.
    const Game& original() const { return m_original != nullptr ? *m_original : *this; }

    /// Something that not every game can do. Its type belongs to the layer that uses it, as
    /// Studies does. Null if the game lacks it.
    template <typename Ability>
    const Ability* ability() const
    {
        const auto found = m_abilities.find(typeid(Ability));
        return found == m_abilities.end() ? nullptr
                                          : static_cast<const Ability*>(found->second.get());
    }

    template <typename Ability>
    void addAbility(Ability ability)
    {
        m_abilities[typeid(Ability)] = std::make_shared<const Ability>(std::move(ability));
    }

private:
    struct Variants {
        std::mutex mutex;
        std::vector<std::unique_ptr<const Game>> games;
    };

    /// A copy's models point back at the original until they are replaced.
    Game(const Game&) = default;

    const Game* m_original = nullptr;
    std::shared_ptr<Variants> m_variants = std::make_shared<Variants>();
    std::vector<std::shared_ptr<const Model>> m_owned;
    std::map<std::type_index, std::shared_ptr<const void>> m_abilities;
};

/// The preset that stands for a game's rules as they are.
constexpr const char* currentPreset = "current";

} // namespace soundcheck
