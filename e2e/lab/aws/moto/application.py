"""moto with its mends, and /lab/call for the lab's own calls."""

import json
import threading
from functools import cache
from io import BytesIO

import botocore.session
import capacity  # noqa: F401
import mends
import refreshes  # noqa: F401
from botocore import xform_name
from botocore.awsrequest import AWSResponse
from botocore.config import Config
from botocore.exceptions import ClientError
from moto import backends
from moto.core import responses
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from urllib3 import HTTPResponse
from werkzeug.test import create_environ, run_wsgi_app
from werkzeug.wrappers import Request, Response

# moto lists its own folder, and the methods of a class, for every request.
MODULES = set(backends.list_of_moto_modules())
backends.list_of_moto_modules = lambda: MODULES
responses.method_names_from_class = cache(responses.method_names_from_class)

moto = DomainDispatcherApplication(create_backend_app)
session = botocore.session.get_session()
one_request = threading.Lock()  # moto's backends are not thread-safe.
one_call = threading.Lock()


def ask_moto(environ, start_response):
    if environ.get("HTTP_X_AMZ_TARGET") == "AmazonSQS.ReceiveMessage":
        # A long poll would hold up every other call.
        return list(moto(environ, start_response))
    with one_request:
        return list(moto(environ, start_response))


@cache
def client_for(service, region):
    """It only writes requests and reads answers: `call` hands them to moto, so nothing is sent to its endpoint."""
    return session.create_client(
        service,
        region,
        endpoint_url="http://127.0.0.1:9",
        aws_access_key_id="lab",
        aws_secret_access_key="lab",
        config=Config(retries={"total_max_attempts": 1}, proxies={}),
    )


def call(origin, service, action, params, account, region, chosenId=None):
    """Any AWS call, as JSON both ways, so that the lab needs no SDK."""

    def send(request, **_):
        headers = {
            name: value.decode() if isinstance(value, bytes) else value for name, value in request.headers.items()
        }
        headers["x-moto-account-id"] = account
        if chosenId:
            headers[mends.CHOSEN_ID] = chosenId
        path = request.url.removeprefix(client.meta.endpoint_url)
        environ = create_environ(path, origin, method=request.method, headers=headers, data=request.body)
        chunks, status, answered = run_wsgi_app(ask_moto, environ, buffered=True)
        body = HTTPResponse(BytesIO(b"".join(chunks)), preload_content=False)
        return AWSResponse(request.url, int(status[:3]), answered, body)

    with one_call:
        client = client_for(service, region)
        client.meta.events.register("before-send", send)
        try:
            return {"result": getattr(client, xform_name(action))(**params)}
        except ClientError as error:
            return {"error": error.response["Error"]}
        finally:
            client.meta.events.unregister("before-send", send)


def answer(environ, start_response):
    if environ["PATH_INFO"] != "/lab/call":
        return ask_moto(environ, start_response)
    request = Request(environ)
    outcome = call(request.host_url, **json.loads(request.get_data()))
    return Response(json.dumps(outcome, default=str))(environ, start_response)


def warm_up():
    """The first call to a service loads its code and its model. These change nothing in the account."""
    for service, action in [
        ("autoscaling", "DescribeAutoScalingGroups"),
        ("ec2", "DescribeVpcs"),
        ("events", "ListRules"),
        ("iam", "ListRoles"),
        ("kms", "ListKeys"),
        ("logs", "DescribeLogGroups"),
        ("sqs", "ListQueues"),
        ("sts", "GetCallerIdentity"),
    ]:
        call("http://127.0.0.1", service, action, {}, "111122223333", "eu-west-1")
