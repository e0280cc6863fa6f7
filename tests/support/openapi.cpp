#include "tests/support/openapi.h"

#include "tests/support/program.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace counterfoil::test {
namespace {

/// Scalars stay strings, except the integers and booleans that schemas use. Each `$ref` gains the name of its file.
json::value yamlToJson(const YAML::Node& node, const std::string& file) {
    if (node.IsMap()) {
        json::object object;
        for (const auto& member : node) {
            const bool isLocalReference = member.first.Scalar() == "$ref" && member.second.Scalar().starts_with('#');
            object[member.first.Scalar()] =
                isLocalReference ? json::value(file + member.second.Scalar()) : yamlToJson(member.second, file);
        }
        return object;
    }
    if (node.IsSequence()) {
        json::array array;
        for (const auto& element : node) {
            array.push_back(yamlToJson(element, file));
        }
        return array;
    }
    json::error_code notJson;
    const json::value plain = json::parse(node.Scalar(), notJson);
    return node.Tag() == "?" && (plain.is_int64() || plain.is_bool()) ? plain : json::value(node.Scalar());
}

/// By file name.
const json::object& openApiFiles() {
    static const json::object files = [] {
        json::object loaded;
        for (const char* name : {"openapi.yaml", "staff-openapi.yaml"}) {
            loaded[name] = yamlToJson(YAML::LoadFile(sourceDir() / "resources" / name), name);
        }
        return loaded;
    }();
    return files;
}

const json::object& resolved(const json::value& node) {
    const json::value* reference = node.as_object().if_contains("$ref");
    return reference != nullptr ? documented(stringOf(*reference)) : node.as_object();
}

/// One schema with the members of all of an `allOf`, since each part alone would call the others' undocumented.
json::object joinedSchema(const json::array& parts) {
    json::array required;
    json::object properties;
    for (const json::value& part : parts) {
        const json::object& schema = resolved(part);
        if (const json::value* names = schema.if_contains("required")) {
            required.insert(required.end(), names->as_array().begin(), names->as_array().end());
        }
        const json::object& own = schema.at("properties").as_object();
        properties.insert(own.begin(), own.end());
    }
    return {{"type", "object"}, {"required", required}, {"properties", properties}};
}

bool isListedProblem(const json::value& code) {
    static const std::string table = readFile(sourceDir() / "docs/problems.md");
    return table.find("\n| `" + stringOf(code) + "` |") != std::string::npos;
}

bool hasType(const json::value& value, const std::string& type) {
    return (type == "object" && value.is_object()) || (type == "array" && value.is_array()) ||
           (type == "string" && value.is_string()) || (type == "integer" && value.is_int64()) ||
           (type == "boolean" && value.is_bool()) || (type == "number" && value.is_number()) ||
           (type == "null" && value.is_null());
}

std::string violation(const json::value& value, const json::value& schemaNode, const std::string& pointer);

/// Stricter than JSON Schema in one way: where properties are listed, any other member counts as undocumented.
std::string memberViolation(const json::object& object, const json::object& schema, const std::string& pointer) {
    if (const json::value* required = schema.if_contains("required")) {
        for (const json::value& name : required->as_array()) {
            if (!object.contains(name.as_string())) {
                return pointer + " lacks " + stringOf(name);
            }
        }
    }
    if (const json::value* properties = schema.if_contains("properties")) {
        for (const auto& member : object) {
            const std::string inner = pointer + '/' + std::string(member.key());
            const json::value* property = properties->as_object().if_contains(member.key());
            if (auto found =
                    property != nullptr ? violation(member.value(), *property, inner) : inner + " is undocumented";
                !found.empty()) {
                return found;
            }
        }
    }
    return {};
}

bool fitsScalarKeywords(const json::value& value, const json::object& schema) {
    return std::ranges::all_of(schema, [&](const json::key_value_pair& keyword) {
        const json::value& wanted = keyword.value();
        if (keyword.key() == "enum") {
            return std::ranges::find(wanted.as_array(), value) != wanted.as_array().end();
        }
        if (keyword.key() == "pattern") {
            return QRegularExpression(wanted.as_string().c_str()).match(value.as_string().c_str()).hasMatch();
        }
        return (keyword.key() != "const" || value == wanted) &&
               (keyword.key() != "minimum" || value.as_int64() >= wanted.as_int64()) &&
               (keyword.key() != "maximum" || value.as_int64() <= wanted.as_int64());
    });
}

/// Empty if the value fits. Knows the part of JSON Schema that the files use.
std::string violation(const json::value& value, const json::value& schemaNode, const std::string& pointer) {
    const json::object& schema = resolved(schemaNode);
    if (const json::value* parts = schema.if_contains("allOf")) {
        return violation(value, joinedSchema(parts->as_array()), pointer);
    }
    if (const json::value* choices = schema.if_contains("oneOf")) {
        std::string reasons;
        for (const json::value& choice : choices->as_array()) {
            const std::string reason = violation(value, choice, pointer);
            if (reason.empty()) {
                return {};
            }
            reasons += (reasons.empty() ? "" : ", or ") + reason;
        }
        return reasons;
    }
    const json::value* type = schema.if_contains("type");
    if ((type != nullptr && !hasType(value, stringOf(*type))) || !fitsScalarKeywords(value, schema)) {
        return pointer + " may not be " + json::serialize(value);
    }
    if (const json::value* format = schema.if_contains("format");
        format != nullptr && *format == "problem-code" && !isListedProblem(value)) {
        return "docs/problems.md has no row for " + stringOf(value);
    }
    if (const json::value* items = schema.if_contains("items")) {
        for (const json::value& element : value.as_array()) {
            if (auto found = violation(element, *items, pointer + "/*"); !found.empty()) {
                return found;
            }
        }
    }
    return value.is_object() ? memberViolation(value.get_object(), schema, pointer) : "";
}

const json::object* findOperation(const json::value& file, const std::string& method, const std::string& target) {
    const QStringList sent = QString::fromStdString(target).section('?', 0, 0).split('/');
    for (const auto& path : file.at("paths").as_object()) {
        const auto fits = [](const QString& wanted, const QString& segment) {
            return wanted.startsWith('{') || wanted == segment;
        };
        if (std::ranges::equal(QString(path.key_c_str()).split('/'), sent, fits)) {
            const json::value* operation =
                path.value().as_object().if_contains(QByteArray(method.c_str()).toLower().data());
            return operation != nullptr ? &operation->as_object() : nullptr;
        }
    }
    return nullptr;
}

std::string bodyViolation(const json::object& message, const std::string& contentType, const std::string& body) {
    const json::value* content = message.if_contains("content");
    if (content == nullptr) {
        return body.empty() ? "" : "its body is undocumented";
    }
    const std::string mediaType = contentType.substr(0, contentType.find(';'));
    const json::value* described = content->as_object().if_contains(mediaType);
    if (described == nullptr) {
        return "the media type " + mediaType + " is undocumented";
    }
    return mediaType.ends_with("json") ? violation(json::parse(body), described->at("schema"), "") : "";
}

std::string exchangeViolation(const json::object& operation, const std::string& target, const std::string& request,
                              const Answer& answer) {
    const json::object& responses = operation.at("responses").as_object();
    const json::value* response = responses.if_contains(std::to_string(answer.status));
    if (response == nullptr && answer.status >= 400) {
        response = responses.if_contains("default");
    }
    if (response == nullptr) {
        return "the status is undocumented";
    }
    std::string found = bodyViolation(resolved(*response), answer.header("Content-Type"), answer.body);
    // A merchant's 200 can hold refusals, as a batch's does. A 201, or a 200 to staff, shows that the request was
    // valid.
    const bool wasValid = answer.status == 201 || (answer.status == 200 && target.starts_with("/staff/"));
    const json::value* requestBody = operation.if_contains("requestBody");
    if (found.empty() && wasValid && requestBody != nullptr && request.starts_with('{') &&
        resolved(*requestBody).at("content").as_object().contains("application/json")) {
        found = bodyViolation(resolved(*requestBody), "application/json", request);
    }
    return found;
}

} // namespace

std::map<std::string, json::object> documentedOperations() {
    std::map<std::string, json::object> operations;
    for (const auto& file : openApiFiles()) {
        for (const auto& path : file.value().at("paths").as_object()) {
            for (const auto& operation : path.value().as_object()) {
                if (operation.key() != "parameters") {
                    operations[QByteArray(operation.key_c_str()).toUpper().toStdString() + ' ' + path.key_c_str()] =
                        operation.value().as_object();
                }
            }
        }
    }
    return operations;
}

const json::object& documented(const std::string& reference) {
    const std::size_t hash = reference.find('#');
    return resolved(openApiFiles().at(reference.substr(0, hash)).at_pointer(reference.substr(hash + 1)));
}

void requireDocumented(const std::string& method, const std::string& target, const std::string& request,
                       const Answer& answer) {
    for (const auto& file : openApiFiles()) {
        const json::object* operation = findOperation(file.value(), method, target);
        if (const std::string found =
                operation != nullptr ? exchangeViolation(*operation, target, request, answer) : "";
            !found.empty()) {
            throw std::runtime_error(QString("resources/%1 does not describe %2 %3: %4\n%5")
                                         .arg(file.key_c_str(), method.c_str(), target.c_str(), found.c_str(),
                                              answer.describe().left(2000).constData())
                                         .toStdString());
        }
    }
}

} // namespace counterfoil::test
