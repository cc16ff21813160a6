"""moto on a free loopback port, which it prints. It ends when its standard input closes."""

import gc

gc.disable()  # Collecting while moto loads its tables takes as long as loading them.

import json
import logging
import os
import sys
import threading
from functools import cache

import botocore.session
import capacity  # noqa: F401
import mends
from botocore import xform_name
from botocore.config import Config
from botocore.exceptions import ClientError
from moto import backends
from moto.core import responses
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

# moto lists its own folder, and the methods of a class, for every request.
MODULES = set(backends.list_of_moto_modules())
backends.list_of_moto_modules = lambda: MODULES
responses.method_names_from_class = cache(responses.method_names_from_class)

moto = DomainDispatcherApplication(create_backend_app)
session = botocore.session.get_session()
one_request = threading.Lock()  # moto's backends are not thread-safe.
one_call = threading.Lock()


@cache
def client_for(service, region):
    return session.create_client(
        service,
        region,
        endpoint_url=f"http://127.0.0.1:{server.port}",
        aws_access_key_id="lab",
        aws_secret_access_key="lab",
        config=Config(retries={"total_max_attempts": 1}, proxies={}),
    )


def call(service, action, params, account, region, chosenId=None):
    """Any AWS call, as JSON both ways, so that the lab needs no SDK."""

    def add_headers(request, **_):
        request.headers["x-moto-account-id"] = account
        if chosenId:
            request.headers[mends.CHOSEN_ID] = chosenId

    with one_call:
        client = client_for(service, region)
        client.meta.events.register("before-send", add_headers)
        try:
            return {"result": getattr(client, xform_name(action))(**params)}
        except ClientError as error:
            return {"error": error.response["Error"]}
        finally:
            client.meta.events.unregister("before-send", add_headers)


def application(environ, start_response):
    if environ["PATH_INFO"] == "/lab/call":
        answer = call(**json.loads(Request(environ).get_data()))
        return Response(json.dumps(answer, default=str))(environ, start_response)
    if environ.get("HTTP_X_AMZ_TARGET") == "AmazonSQS.ReceiveMessage":
        # A long poll would hold up every other call.
        return list(moto(environ, start_response))
    with one_request:
        return list(moto(environ, start_response))


gc.freeze()
gc.set_threshold(500_000)
gc.enable()
logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", 0, application, threaded=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.port, flush=True)
sys.stdin.read()
os._exit(0)
