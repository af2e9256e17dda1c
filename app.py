import streamlit as st

from playground.site import lifespan, middleware, routes, show_site

app = st.App(show_site, routes=routes(), middleware=middleware(), lifespan=lifespan)
