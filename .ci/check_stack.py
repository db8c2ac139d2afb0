"""Checks what SAM's transform makes of template.yaml, which is what CloudFormation is given."""

import json
from pathlib import Path

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

ORIGINS = "https://a.example.com,https://b.example.com"
RESOURCE_POLICY_LIMIT = 20 * 1024


def transform() -> dict:
    template = yaml_parse(Path("template.yaml").read_text())
    template["Globals"]["Function"]["CodeUri"] = "s3://bucket/package.zip"
    return Translator({}, Parser()).translate(template, {"Origins": ORIGINS})["Resources"]


def of_type(resources: dict, name: str) -> list[dict]:
    found = [each["Properties"] for each in resources.values() if each["Type"] == name]
    assert found, f"no {name}"
    return found


def when_true(node: dict) -> dict:
    return node["Fn::If"][1] if "Fn::If" in node else node


def check_authorizers(api: dict) -> None:
    for path, methods in api["paths"].items():
        expected = [] if "/shared/" in path else [{"AWS_IAM" if path.startswith("/admin/") else "Jwt": []}]
        for method, operation in when_true(methods).items():
            assert when_true(operation).get("security", []) == expected, f"{method} {path}"
    assert api["paths"]["/v1/shared/{token}"]["Fn::If"][0] == "LinksOn"


def check_cors(api: dict) -> None:
    """SAM drops the other settings without a word when the origins alone are an intrinsic."""
    cors = when_true(api["x-amazon-apigateway-cors"])
    assert cors["allowOrigins"] == {"Fn::Split": [",", ORIGINS]}, cors
    assert {"ETag", "Location", "Retry-After"} <= set(cors["exposeHeaders"]), cors


def check_resource_policies(resources: dict) -> None:
    """Each route adds a statement to its alias's policy. Sized with the longest names AWS makes."""
    scope = "ap-southeast-2:" + "0" * 12
    sizes: dict[str, int] = {}
    for permission in of_type(resources, "AWS::Lambda::Permission"):
        route = permission["SourceArn"]["Fn::Sub"][0].split("${__Stage__}")[1]
        statement = {
            "Sid": "s" * 100,
            "Effect": "Allow",
            "Principal": {"Service": permission["Principal"]},
            "Action": permission["Action"],
            "Resource": f"arn:aws:lambda:{scope}:function:{'f' * 64}:live",
            "Condition": {"ArnLike": {"AWS:SourceArn": f"arn:aws:execute-api:{scope}:{'a' * 10}/*{route}"}},
        }
        alias = permission["FunctionName"]["Ref"]
        sizes[alias] = sizes.get(alias, 100) + len(json.dumps(statement, separators=(",", ":"))) + 1
    print(f"The largest resource policy is at most {max(sizes.values())} of {RESOURCE_POLICY_LIMIT} bytes.")
    assert max(sizes.values()) <= RESOURCE_POLICY_LIMIT, sizes


def check_versions(resources: dict) -> None:
    """A parameter that sets a variable must also replace the version, or the alias keeps the old value."""
    variables = of_type(resources, "AWS::Lambda::Function")[0]["Environment"]["Variables"]
    parameters = {value["Ref"] for value in variables.values() if "Ref" in value} - set(resources)
    for version in of_type(resources, "AWS::Lambda::Version"):
        assert all("${%s}" % name in version["Description"]["Fn::Sub"] for name in parameters), version


def check_managed_policies(resources: dict) -> None:
    """LeastPrivilegeTest reads only inline policies, so SAM must attach nothing else but logging."""
    for role in of_type(resources, "AWS::IAM::Role"):
        assert [arn.split("/")[-1] for arn in role["ManagedPolicyArns"]] == ["AWSLambdaBasicExecutionRole"], role


if __name__ == "__main__":
    stack = transform()
    check_authorizers(stack["Api"]["Properties"]["Body"])
    check_cors(stack["Api"]["Properties"]["Body"])
    check_resource_policies(stack)
    check_versions(stack)
    check_managed_policies(stack)
