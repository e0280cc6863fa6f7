#include "server/cli/parser.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace counterfoil::cli {
namespace {

std::vector<Option> optionsOf(const Command& command) {
    std::vector<Option> options = command.options;
    if (std::ranges::count(options, "--data", &Option::name) == 0) {
        options.push_back({"--data", "DIR", "The book's folder [COUNTERFOIL_DATA, or ~/.local/share/counterfoil]"});
    }
    options.push_back({"--json", "", "Print the result as JSON", Option::Use::Flag});
    return options;
}

void declare(CLI::App& app, const Option& option) {
    if (option.use == Option::Use::Flag) {
        app.add_flag(option.name, option.help)->disable_flag_override();
        return;
    }
    CLI::Option* declared = app.add_option(option.name, option.help)->type_name(option.placeholder);
    declared->required(option.use == Option::Use::Required);
    if (option.use == Option::Use::Repeated) {
        declared->take_all()->allow_extra_args(declared->get_positional());
    }
}

} // namespace

Parsed parseArguments(const Commands& commands, int argc, char** argv) {
    CLI::App root("Counterfoil: a voucher ledger that posts each order exactly once.", "counterfoil");
    root.set_version_flag("--version", COUNTERFOIL_VERSION);
    root.require_subcommand(0, 1);
    std::map<std::string, CLI::App*> apps{{"", &root}};
    for (const Command& command : commands) {
        const std::size_t space = command.path.rfind(' ');
        CLI::App* parent = apps.at(space == std::string::npos ? "" : command.path.substr(0, space));
        CLI::App* app = apps[command.path] = parent->add_subcommand(command.path.substr(space + 1), command.help);
        if (command.run) {
            for (const Option& option : optionsOf(command)) {
                declare(*app, option);
            }
        }
    }

    try {
        root.parse(argc, argv);
    } catch (const CLI::Success& wanted) {
        root.exit(wanted);
        return {};
    } catch (const CLI::ParseError& error) {
        throw Failure(Code::InvalidRequest, std::string(error.what()) + ". See --help.");
    }

    std::string typed = "counterfoil";
    for (const Command& command : commands) {
        const CLI::App& app = *apps.at(command.path);
        if (app.parsed() && command.run) {
            Parsed parsed{&command};
            for (const Option& option : optionsOf(command)) {
                if (app.count(option.name) > 0) {
                    parsed.values[option.name] = app.get_option(option.name)->results();
                }
            }
            return parsed;
        }
        typed = app.parsed() ? "counterfoil " + command.path : typed;
    }
    throw Failure(Code::InvalidRequest, "Name a command; `" + typed + " --help` lists them.");
}

} // namespace counterfoil::cli
