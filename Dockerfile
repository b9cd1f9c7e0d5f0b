FROM python:3.13-slim
COPY . /source
# 7474 is the Neo4j image's user, the only one who can read the password.
RUN pip install --no-cache-dir /source && useradd --uid 7474 --create-home valgraph
USER valgraph
ENTRYPOINT ["valgraph"]
