FROM python:3.14-slim

RUN useradd --create-home --uid 1000 playground
WORKDIR /home/playground/app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py .
COPY .streamlit .streamlit
COPY playground playground
USER playground

EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8501/_stcore/health')"]
# Naming an address keeps Streamlit from asking an outside service for one.
CMD ["python", "-m", "playground", "--share=localhost", "--server.headless=true"]
